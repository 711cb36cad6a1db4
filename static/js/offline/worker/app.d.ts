/** Defined by /sw.js: see `worker` in game/views/offline.py. A pattern is a regular expression for a path. */
declare const APP: {
  release: string;
  policy: string;
  static: string;
  files: string[];
  shell: string;
  notice: string;
  home: string;
  calendar: string;
  /** Those that are kept, besides the shell and the notice. */
  pages: string[];
  /** Those that the end of any game changes. */
  records: string[];
  /** The page to show with no server, by pattern. */
  standIns: Record<string, string>;
  resume: string;
  /** Patterns of the pages that may offer a game which the shell does not know. */
  offersGames: string[];
  /** Patterns of the pages that may wait for the solver. */
  solving: string[];
  /** How the paths begin that the worker leaves alone. */
  passedBy: string[];
};
