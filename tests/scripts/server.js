import { execFileSync } from "node:child_process";

/** What a function of vectors.py returns: the server's answers, for the scripts to match. */
export function fromServer(name) {
  const options = { cwd: new URL("../..", import.meta.url), maxBuffer: 2 ** 26 };
  return JSON.parse(execFileSync(".venv/bin/python", ["-m", "tests.scripts.vectors", name], options));
}
