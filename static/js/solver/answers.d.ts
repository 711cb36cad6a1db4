/** What the solver's worker tells the page. */

export type Verdict = "winnable" | "lost" | "unknown";

/** A move, and the packed position that it is made in. */
export interface Step {
  position: string;
  move: string;
}

export interface Answer {
  verdict: Verdict;
  steps: Step[];
  /** The memory that the solver holds. */
  bytes: number;
}
