/**
 * Joins and minifies the modules into static/js/built/, which saves a first visit some 35 requests.
 * The result is committed, so that the game needs no Node. Run it by scripts/build_js.py.
 */

import { readdirSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { minify } from "terser";

const TABLES = ["table/main", "offline/table", "learn/table", "daily/table-offer", "races/table"].concat(
  ["puzzle", "drill", "strict", "practice"].map((name) => `train/${name}`),
);

const templates = readdirSync("templates", { recursive: true }).filter((name) => name.endsWith(".html"));
const markup = templates.map((name) => readFileSync(`templates/${name}`, "utf8")).join("");
const named = new Set(Array.from(markup.matchAll(/{% module "(.+?)" %}/g), ([, name]) => name));
const pages = [...named].filter((name) => !TABLES.includes(name)).sort();

const sourceOf = (id) => relative("static/js", id).replaceAll("\\", "/");
const nameOf = ({ facadeModuleId, name }) =>
  facadeModuleId ? sourceOf(facadeModuleId).replaceAll("/", "-") : `${name}.js`;

const plugin = {
  name: "freecell",
  // A module finds pictures and libraries from where its source is. The solver's worker is built too.
  resolveImportMeta: (_, { moduleId }) =>
    moduleId.endsWith("searches.js") ? null : `new URL("../${sourceOf(moduleId)}", import.meta.url).href`,
  renderChunk: (code) => minify(code, { module: true, ecma: 2020, compress: { passes: 2 } }),
};

const build = (names, output) => ({
  input: names.map((name) => `static/js/${name}.js`),
  preserveEntrySignatures: false,
  output: { entryFileNames: nameOf, ...output },
  plugins: [plugin],
});

// The tables are built apart from the other pages, or what they share would split them into many files.
export default [
  build(TABLES, { chunkFileNames: nameOf, hoistTransitiveImports: false }),
  build(pages, { chunkFileNames: (chunk) => `pages-${nameOf(chunk)}` }),
  build(["solver/worker"], { entryFileNames: "worker.js" }),
];
