/** What the solver tells the page. freecell/solver/core/replies.h says which request gets which fields. */

export type Verdict = "winnable" | "lost" | "unknown";

export type Reason = {
  aim: "room" | "reach" | "empty" | "place" | "cell";
  card?: number;
  column?: string;
};

export interface Reply extends Partial<Reason> {
  verdict: Verdict;
  /** A win, in our notation, from the position `from` moves ago. */
  line?: string;
  from?: number;
  /** How many positions a search reached. */
  states?: number;
  /** A puzzle's, and the deal that it is the end of. */
  position?: string;
  deal?: number;
  difficulty?: number;
  /** The last depth known to be winnable, the first known to be lost, and those that were too hard. */
  known?: number[];
  back?: number;
  patience?: number;
  /** Present, if only as null, when the line is the help that was asked for. */
  reason?: Reason | null;
  plan?: string;
}
