/** Defined by /sw.js: see `worker` in game/views/app.py. */
declare const APP: {
  release: string;
  policy: string;
  static: string;
  files: string[];
  shell: string;
  notice: string;
  pages: string[];
};
