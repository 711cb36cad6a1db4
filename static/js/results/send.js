/**
 * Hand a text and its link to the system's share sheet. Returns whether the player got one, though
 * they may have closed it. Call it straight from the tap, or Safari refuses.
 * @param {string | undefined} text @param {string} url
 */
export async function offer(text, url) {
  try {
    if (!navigator.share) return false;
    await navigator.share({ text, url });
    return true;
  } catch (error) {
    return /** @type {Error} */ (error).name === "AbortError";
  }
}

/**
 * The same, or else to the clipboard.
 * @param {string} text @param {string} url @returns {Promise<"shared" | "copied" | "failed">}
 */
export async function send(text, url) {
  if (await offer(text, url)) return "shared";
  try {
    await navigator.clipboard.writeText(`${text}\n${url}`);
    return "copied";
  } catch {
    return "failed";
  }
}
