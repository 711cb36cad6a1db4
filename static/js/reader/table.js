/**
 * The screen reader mode at the table: the field, and the position as text.
 *
 * @import { Table } from "../table/state.js"
 * @import { Command } from "./commands.js"
 */

import { readMove } from "../engine/history.js";
import { isOpen } from "../sync/store.js";
import { resign } from "../table/actions/dealing.js";
import { move } from "../table/actions/moving.js";
import { act } from "../table/actions/playing.js";
import { byId, every, focus, isReading, one, setText, settings } from "../table/dom.js";
import { isAtStake, positionOf } from "../table/games.js";
import { actionFor } from "../table/input/buttons.js";
import { say } from "../table/words.js";
import { answer, positionLines } from "./answers.js";
import { read } from "./commands.js";

const MOST_TIMED = 10; // moves in one line; after more, the game's time sets no record
const SHORT = 40; // characters, which are quicker to type again than to correct by ear

const field = /** @type {HTMLInputElement} */ (byId("command"));

/** @param {Table} table @param {string} text */
const tell = (table, text) => table.change({ message: { text, stays: true } });

/** Do what the button of that name does. @param {Table} table @param {Command} command */
const press = (table, { name }) => actionFor(table, name)(table);

/** @type {Record<string, (table: Table, command: Command) => unknown>} */
const ACTIONS = {
  play,
  ...Object.fromEntries(["undo", "redo", "new", "restart"].map((name) => [name, press])),
  hint: (table, command) => (settings.help === "none" ? tell(table, say("noHints")) : press(table, command)),
  resign(table) {
    const { game } = table.state;
    if (isAtStake(game)) resign(table, false);
    else tell(table, game.state.version ? say("dealAgain") : `${say("noMoveYet")} ${say("dealAgain")}`);
  },
  back(table) {
    const steps = Number(byId("box-go-back")?.dataset.steps);
    return steps ? act(table, "go-back", { steps }) : tell(table, say("noDeadEnd"));
  },
  refused: (table, { about = "" }) => table.change({ message: { text: about, stays: true, isRefusal: true } }),
};

/** A lesson may stop it part of the way. @param {Table} table @param {Command} command */
function play(table, { moves = [], auto }) {
  const untimed = moves.length > MOST_TIMED && { clock: null };
  const stop = moves.findIndex(
    (word, at) => !move(table, readMove(word), { auto, isTyped: true, ...(at ? {} : untimed) }),
  );
  const count = stop < 0 ? moves.length : stop;
  if (count > 1)
    table.change({ announcement: { text: `${say("played", { count })} ${table.state.announcement.text}` } });
}

/** Do what the field says. @param {Table} table */
export function obey(table) {
  const command = read(field.value, positionOf(table.state.game), settings.home !== "hand");
  focus(field);
  if (command.name !== "refused" || field.value.length <= SHORT) field.value = "";
  else field.select(); // so that the next thing typed takes its place
  table.change({ input: "keys", held: null });
  const isTooLate = !isOpen(table.state.game) && /^(play|moves|resign|refused)$/.test(command.name);
  if (command.name === "next" && byId("next-lesson")?.hidden === false) byId("next-lesson").click();
  else if (isTooLate) tell(table, `${say("GameOver")} ${say("dealAgain")}`);
  else if (table.teacher?.actions?.[command.name]) press(table, command);
  else if (command.name in ACTIONS) ACTIONS[command.name](table, command);
  else tell(table, answer(command, table.state.game.state));
}

/** @param {import("../table/state.js").State} state */
export function drawPosition({ game }) {
  const lines = positionLines(positionOf(game));
  for (const [at, line] of every("[data-position-text] p").entries()) setText(line, lines[at]);
}

/** @param {Table} table */
export function begin(table) {
  drawPosition(table.state);
  const drawSwitch = () => one('[data-action="reader-mode"]').setAttribute("aria-checked", `${isReading()}`);
  const onSwitch = () => {
    drawSwitch();
    table.teacher?.watch({ ...table.state, step: null }); // its instructions differ
  };
  new MutationObserver(onSwitch).observe(document.documentElement, { attributeFilter: ["data-reader"] });
  drawSwitch();
  // That is how a page's first words are heard. Later ones would be said twice.
  field.addEventListener("input", () => field.removeAttribute("aria-describedby"));
}
