/**
 * Hand a text and its link to the system's share sheet. Returns what became of the sheet, or null
 * if there was none. Call it straight from the tap, or Safari refuses.
 * @param {string | undefined} text @param {string} url @returns {Promise<"shared" | "closed" | null>}
 */
export async function offer(text, url) {
  try {
    if (!navigator.share) return null;
    await navigator.share({ text, url });
    return "shared";
  } catch (error) {
    return /** @type {Error} */ (error).name === "AbortError" ? "closed" : null;
  }
}

/**
 * The same, or else to the clipboard.
 * @param {string} text @param {string} url @returns {Promise<"shared" | "closed" | "copied" | "failed">}
 */
export async function send(text, url) {
  const outcome = await offer(text, url);
  if (outcome) return outcome;
  try {
    await navigator.clipboard.writeText(`${text}\n${url}`);
    return "copied";
  } catch {
    return "failed";
  }
}
