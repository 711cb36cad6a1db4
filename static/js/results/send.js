/**
 * Hand a text and its link to the system's share sheet, or else to the clipboard. Call it straight
 * from the tap, or Safari refuses.
 * @param {string} text @param {string} url @returns {Promise<"shared" | "copied" | "failed">}
 */
export async function send(text, url) {
  try {
    if (navigator.share) return await navigator.share({ text, url }).then(() => "shared");
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") return "shared";
  }
  try {
    await navigator.clipboard.writeText(`${text}\n${url}`);
    return "copied";
  } catch {
    return "failed";
  }
}
