/** The buttons around the cards. Each is a form's button, which the script answers instead. */

import { mayLeave } from "../sync/unstored.js";
import { post } from "../sync/post.js";
import * as store from "../sync/store.js";
import * as boxes from "./boxes.js";
import * as clock from "./clock.js";
import { board, byId, every, focus, openSheet as sheetShowing, settings, sound } from "./dom.js";
import * as help from "./help.js";
import { begin, rewind } from "./history.js";
import { ignoreSecondTap } from "./pointer.js";
import { IMPOSSIBLE, deal, randomDeal } from "./rules.js";
import * as session from "./session.js";
import { dealOf } from "./view.js";
import { announce, say, show } from "./words.js";

/** @typedef {import("../sync/store.js").Game} Game */

/** @param {string} name */
export const openSheet = (name) => /** @type {HTMLDialogElement} */ (byId(`${name}-box`)).showModal();

export function dismissBox() {
  if (byId("box").dataset.box === "lost") return help.keepPlaying();
  boxes.close();
  clock.update();
}

/** A game of a numbered deal, not yet begun. @param {number} number @returns {Game} */
export const numberedGame = (number, cells = 4) => ({
  id: store.newId(),
  start: `deal:${number}:${cells}`,
  url: `/deal/${number}/${cells < 4 ? `?cells=${cells}` : ""}`,
  next: `/new/${cells < 4 ? `?cells=${cells}` : ""}`,
  title: say("deal", { number }),
  state: begin(deal(number, cells)),
  outbox: [],
});

/** The same start, not yet begun. @param {Game} game @returns {Game} */
export const again = (game) => ({
  ...game,
  id: store.newId(),
  state: rewind(game.state),
  outbox: [],
  origin: "",
  quiet: false,
  disputed: false,
  leftover: false,
  replaces: "",
});

const isInPlay = () => session.isOpen() && session.current().state.version > 0;
const isOrdinary = () => session.current().start.startsWith("deal:");
const giveUp = () => !isInPlay() || session.act("give-up");

/** Whether giving it up would be a loss. @param {Game} [game] */
export const isAtStake = (game = session.current()) =>
  store.isOpen(game) && game.state.version > 0 && !game.leftover && dealOf(game) > 0 && !IMPOSSIBLE.includes(dealOf(game));

/** The question is about the game as it stands, so it goes if another tab plays on. @param {string} name */
function askToGiveUp(name) {
  const [sheet, asked] = [/** @type {HTMLDialogElement} */ (byId(`${name}-box`)), session.current().state];
  const withdraw = () => {
    if (!sheet.open || session.current().state.version === asked.version) return;
    sheet.close();
    show(say("diverged"));
  };
  session.events.addEventListener("change", withdraw);
  sheet.addEventListener("close", () => session.events.removeEventListener("change", withdraw), { once: true });
  sheet.showModal();
}

/** @param {HTMLElement} button */
function restart(button) {
  const game = session.current();
  if (isAtStake() && !button.closest("#restart-box")) {
    byId("restart-daily").hidden = isOrdinary();
    byId("to-start").hidden = !game.state.done;
    askToGiveUp("restart");
  } else if (giveUp()) {
    lay(game.state.version ? again(game) : game);
  }
}

/** As so many undos, since `go-back` is the solver's help. */
function backToStart() {
  const depth = session.current().state.done.split(" ").length - 1;
  if (depth) session.act("undo", {}, depth);
}

/** @param {Game} game */
function lay(game) {
  session.use(game);
  byId("at-risk").hidden = !game.replaces;
  show("");
  announce(dealOf(game) && isOrdinary() ? say("dealt", { number: dealOf(game) }) : game.title);
  sound("deal");
  if (document.activeElement === document.body) focus(byId("title"));
}

/** A daily or practice game stays in hand; an ordinary one, or a leftover, is given up. */
function dealAnother() {
  const game = session.current();
  if ((isOrdinary() || game.leftover) && !giveUp()) return;
  // Only the server can prove a deal with fewer cells, or knows the ordinary game in hand.
  if (!game.start.match(/^deal:\d+:4$/)) return mayLeave(byId("unstored").textContent ?? "") && location.assign(game.next);
  for (const notice of every(".notice:not(#at-risk, .lasting)")) notice.hidden = true;
  lay({ ...numberedGame(randomDeal()), replaces: game.state.version ? "" : game.replaces });
}

async function share() {
  const { state, title, url } = session.current();
  const won = state.outcome === "won";
  const ours = say(won ? "shareWin" : "shareDeal", { moves: state.moves, time: clock.format(state.clock) });
  const { shareText = ours, shareUrl = url } = board.dataset;
  const [text, link] = [`FreeCell · ${title}\n${shareText}`, new URL(shareUrl, location.href).href];
  try {
    if (navigator.share) return await navigator.share({ title: "FreeCell", text, url: link });
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") return;
  }
  try {
    await navigator.clipboard.writeText(`${text}\n${link}`);
    show(say("copied"));
  } catch {
    const field = /** @type {HTMLTextAreaElement} */ (byId("share-text"));
    field.value = `${text}\n${link}`;
    openSheet("share");
    field.select();
  }
}

/** @param {HTMLElement} button */
async function tapPicks(button) {
  settings.tap = "pick";
  focus(byId("title"));
  button.remove();
  show(say("tapPicks"));
  await post("/settings/", { tap: "pick" });
  document.dispatchEvent(new Event("freecell:preferences"));
}

/** @type {Record<string, (button: HTMLElement) => unknown>} */
const ACTIONS = {
  menu: () => openSheet("menu"),
  keys: () => openSheet("keys"),
  new: () => (isOrdinary() && isAtStake() ? askToGiveUp("new") : dealAnother()),
  "give-up": dealAnother,
  restart,
  "to-start": backToStart,
  share,
  hint: help.hint,
  undo: () => session.act("undo"),
  redo: () => session.act("redo"),
  "go-back": (button) => session.act("go-back", { steps: Number(button.dataset.steps) }),
  "show-me": help.showTheWay,
  "keep-playing": help.keepPlaying,
  "tap-picks": tapPicks,
  dismiss: () => ((byId("at-risk").hidden = true), focus(byId("title"))),
};

document.addEventListener("click", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  const button = /** @type {HTMLElement | null} */ (target.closest("button[data-action]"));
  const action = ACTIONS[button?.dataset.action ?? ""];
  if (button && action) {
    event.preventDefault();
    const wasInBox = button.closest("dialog");
    sheetShowing()?.close();
    action(button);
    if (wasInBox || sheetShowing()) ignoreSecondTap(event);
  } else if (target.matches(".sheet")) {
    // A click on the backdrop is reported as one on the dialog.
    const { top, bottom, left, right } = target.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    if (x < left || x > right || y < top || y > bottom) sheetShowing()?.close();
  }
});
