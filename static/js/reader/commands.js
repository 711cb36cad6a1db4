/**
 * Reads what a player types, as game/reader/commands.py does. A test compares the two.
 *
 * @import { Position } from "../engine/packing.js"
 * @import { Move, Refusal } from "../engine/rules.js"
 * @typedef {{name: string, about?: string, moves?: string[], auto?: boolean}} Command
 * @typedef {{card: number, target: number | string}} CardMove To a card, to a pile, or to any of the `cells`.
 */

import { withPlainDigits } from "../digits.js";
import { apply, begin, readMove, writeMove } from "../engine/history.js";
import { CELLS, COLUMNS, cellsOf, codeOf, fromCode, pileWith, suitOf, unpack } from "../engine/packing.js";
import { check, fits, topOf } from "../engine/rules.js";
import { say, words } from "../phrases.js";
import { explain, isLeftOut, namePlace } from "../table/telling.js";

const MAX_CHARACTERS = 2000;
const SIGNS = "♣♦♥♠";
const CARD = /^(?:10|[2-9atjqk])[cdhs♣♦♥♠]/;
const MOVE = /^[1-8a-dh]{2}(?:v[1-9a-d])?$/;
const FILLERS = ["to", "on", "onto", "is", "the"];

/** @param {string} key @param {import("../phrases.js").Values} values @returns {Command} */
const refused = (key, values) => ({ name: "refused", about: say(key, values) });

/** @param {string} typed @param {Position} position @param {boolean} auto The player's setting. @returns {Command} */
export function read(typed, position, auto) {
  if ([...typed].length > MAX_CHARACTERS) return refused("tooLong", { limit: MAX_CHARACTERS });
  const text = plain(typed).replace(/^[ .!]+|[ .!]+$/g, "") || "?";
  const command = wholeWords().get(text.replace(/\?+$/, "") || text);
  if (command) return command;
  // What `freecell solve` prints has a sentence before its moves.
  let tokens = tokensOf(text);
  const hasSentence = text.includes(":") && !tokens.every((word) => MOVE.test(word));
  if (hasSentence) tokens = tokensOf(text.slice(text.lastIndexOf(":") + 1));
  const card = sought(tokens, position);
  if (card !== undefined) return { name: "where", about: codeOf(card) };
  tokens = asOneMove(tokens, position);
  const isLine = tokens.every((word) => MOVE.test(word));
  const line = tokens.length && isLine ? lineOf(tokens, position, auto) : undefined;
  const byCard = isLine && /[,;]/.test(text) ? undefined : cardMoveOf(tokens);
  return byCard ? oneOrTwo(byCard, line, position, auto) : (line ?? unreadable(typed, tokens));
}

/** In small letters and ASCII digits, with single spaces, and no accents or unseen marks. @param {string} text */
const plain = (text) =>
  withPlainDigits(text.toLowerCase().normalize("NFKD"))
    .replace(/[\u0300-\u036f]|[\u064b-\u0655]|\ufe0f/g, "")
    .replaceAll("؟", "?")
    .trim()
    .replace(/\s+/g, " ");

/** @returns {[string, string][]} */
const spellings = () => Object.entries(words.spellings).map(([word, name]) => [plain(word), name]);

/** @returns {[string, string][]} */
const placeNames = () => [
  ...[...COLUMNS, ...CELLS].map((name) => /** @type {[string, string]} */ ([plain(namePlace(name)), name])),
  ...CELLS.map((name) => /** @type {[string, string]} */ ([`cell ${name}`, name])),
];

function wholeWords() {
  /** @type {Map<string, Command>} */
  const commands = new Map();
  for (const [word, about] of placeNames())
    commands.set(word, { name: "pile", about }).set(about, { name: "pile", about });
  for (const [word, name] of spellings()) if (name !== "where") commands.set(word, { name });
  return commands.set("h", { name: "home" });
}

/** Cards and places by name, and the words that go with a card, are replaced first. @param {string} text */
function tokensOf(text) {
  const standIns = new Map([...spellings().filter(([, name]) => /^(where|home|cells)$/.test(name)), ...placeNames()]);
  standIns.set("free cell", "cells");
  for (const [card, name] of words.cards.entries()) {
    standIns.set(plain(name), codeOf(card)[0].toLowerCase() + SIGNS[suitOf(card)]);
  }
  const longestFirst = [...standIns.keys()].sort((a, b) => b.length - a.length);
  const pattern = longestFirst.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const replaced = text.replace(new RegExp(pattern, "g"), (word) => ` ${standIns.get(word)} `);
  return (replaced.match(/[^\s,:;.?>→-]+/g) ?? []).filter((word) => !FILLERS.includes(word));
}

/** @param {string} word */
function cardIn(word) {
  if (word.match(CARD)?.[0] !== word) return undefined;
  const code = word.replace("10", "t").replace(/[♣♦♥♠]/, (sign) => "cdhs"[SIGNS.indexOf(sign)]);
  return fromCode(code.toUpperCase());
}

/** A card by itself is a question, unless it is a move too, as `7h` is. @param {string[]} tokens @param {Position} position */
function sought(tokens, position) {
  const rest = tokens.filter((word) => word !== "where");
  const isMove = tokens.length === 1 && MOVE.test(tokens[0]) && (tokens[0][0] !== "a" || position.piles.a?.length);
  return rest.length === 1 && tokens.length < 3 && !isMove ? cardIn(rest[0]) : undefined;
}

/** @param {Position} position */
const emptyCell = (position) => cellsOf(position).find((name) => !position.piles[name].length);

/** Joins `4 a` and `4 home`, and drops any language's "to" from after a card. @param {string[]} tokens @param {Position} position */
function asOneMove(tokens, position) {
  const [first, second, third] = tokens;
  if (tokens.length === 3 && cardIn(first) !== undefined && !/\d|^[a-dh]{2}$|[♣♦♥♠]/.test(second))
    return [first, third];
  if (tokens.length !== 2 || first.length !== 1) return tokens;
  const cell = emptyCell(position) ?? CELLS[0];
  return [first + (second === "home" ? "h" : second === "cells" ? cell : second)];
}

/** @param {string[]} tokens @returns {CardMove | undefined} */
function cardMoveOf(tokens) {
  const first = tokens.length < 3 && tokens[0]?.match(CARD)?.[0];
  if (!first || (tokens.length === 2 && first !== tokens[0])) return undefined;
  const [card, rest] = [cardIn(first), tokens.join("").slice(first.length)];
  const target = cardIn(rest) ?? (rest === "home" ? "h" : rest.match(/^([1-8a-dh]|cells)$/)?.[0]);
  return card === undefined || target === undefined ? undefined : { card, target };
}

/** As `CardMove.on` in freecell/formats/solutions/card_moves.py. @param {Position} position @param {CardMove} move @returns {Move | Refusal} */
function betweenPiles(position, { card, target }) {
  const [{ piles }, source] = [position, pileWith(position, card)];
  if (!source) return { refusal: isLeftOut(position, card) ? "notInLesson" : "StaysHome", card };
  const count = piles[source].length - piles[source].indexOf(card);
  if (typeof target === "number") {
    const pile = pileWith(position, target);
    if (!pile && target === card - 4) return { source, target: "h", count };
    if (!fits(card, target)) return { refusal: "DoesNotFit", card, onto: target };
    const isAtEnd = pile && COLUMNS.includes(pile) && topOf(piles[pile]) === target;
    return isAtEnd ? { source, target: pile, count } : { refusal: "NotAtColumnEnd", card: target };
  }
  const place = target === "cells" ? emptyCell(position) : target;
  if (!place) return { refusal: "Nowhere", card };
  return count > 1 && !COLUMNS.includes(place) ? { refusal: "NotAtColumnEnd", card } : { source, target: place, count };
}

/**
 * `7h 8c` is a card onto a card, and two moves too. The rules settle it, or else the player.
 * @param {CardMove} byCard @param {Command | undefined} line @param {Position} position @param {boolean} auto
 * @returns {Command}
 */
function oneOrTwo(byCard, line, position, auto) {
  const { card, target } = byCard;
  if (line && !(typeof target === "number" && fits(card, target))) return line;
  const wish = betweenPiles(position, byCard);
  const move = "refusal" in wish ? wish : check(position, wish);
  if ("refusal" in move) return line?.moves ? line : { name: "refused", about: explain(move) };
  if (!line?.moves) return { name: "play", moves: [writeMove(move)], auto };
  const [first, second] = line.moves.map((word) => word.slice(0, 2));
  return refused("twoReadings", { card, one: first + second, two: `${first}, ${second}` });
}

/** @param {string[]} tokens @param {Position} position @param {boolean} auto @returns {Command & {isWin?: boolean}} */
function tryLine(tokens, position, auto) {
  let state = begin(position);
  const moves = [];
  for (const [at, word] of tokens.entries()) {
    const move = check(unpack(state.position), readMove(word));
    if ("refusal" in move) {
      const where = tokens.length > 1 ? say("illegalMove", { number: at + 1, text: word }) : "";
      return { name: "refused", about: `${where} ${explain(move)}`.trim() };
    }
    moves.push(writeMove(move));
    const after = apply(state, { kind: "move", move: word, auto });
    if ("state" in after) state = after.state;
  }
  return { name: "play", moves, auto, isWin: state.outcome === "won" };
}

/**
 * All of it or none. The solver's wins count on auto-play, so a line that wins with it has it.
 * @param {string[]} tokens @param {Position} position @param {boolean} auto
 */
const lineOf = (tokens, position, auto) =>
  tryLine(tokens, position, auto || Boolean(tokens.length > 1 && tryLine(tokens, position, true).isWin));

/** @param {string} typed @param {string[]} tokens */
function unreadable(typed, tokens) {
  /** @param {string} text */
  const excerpt = (text) => [...text].slice(0, 24).join("");
  const at = tokens.findIndex((word) => !MOVE.test(word));
  if (at > 0) return refused("notAMove", { number: at + 1, text: excerpt(tokens[at]) });
  return refused("notACommand", { text: excerpt(typed.trim()) });
}
