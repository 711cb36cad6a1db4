/**
 * Share: the deal, or the result of its game.
 *
 * @import { Table } from "../state.js"
 */

import { siteName } from "../dom.js";
import { clockText, say } from "../words.js";

/** By the system's sheet, else the clipboard, else a dialog with the text to copy. @param {Table} table */
export async function share(table) {
  const { state, title, url } = table.state.game;
  const ours = say(state.outcome === "won" ? "shareWin" : "shareDeal", {
    moves: state.moves,
    time: clockText(state.clock),
  });
  const { shareText = ours, shareUrl = url } = table.state.served?.data ?? {};
  const [text, link] = [`${siteName} · ${title}\n${shareText}`, new URL(shareUrl, location.href).href];
  try {
    if (navigator.share) return await navigator.share({ title: siteName, text, url: link });
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") return;
  }
  try {
    await navigator.clipboard.writeText(`${text}\n${link}`);
    table.change({ message: { text: say("copied") } });
  } catch {
    table.change({ sheet: { name: "share", text: `${text}\n${link}` } });
  }
}
