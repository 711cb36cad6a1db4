/**
 * Joins the table's modules into static/js/built/, which saves a first visit some 35 requests.
 * The result is committed, so that the game needs no Node. Run it by scripts/build_js.py.
 */

import { relative } from "node:path";
import { minify } from "terser";

const sourceOf = (id) => relative("static/js", id).replaceAll("\\", "/");
const nameOf = ({ facadeModuleId, name }) =>
  facadeModuleId ? sourceOf(facadeModuleId).replaceAll("/", "-") : `${name}.js`;

export default {
  input: ["static/js/table/main.js", "static/js/offline/table.js", "static/js/learn/table.js"],
  preserveEntrySignatures: false,
  output: { entryFileNames: nameOf, chunkFileNames: nameOf, hoistTransitiveImports: false },
  plugins: [
    {
      name: "freecell",
      // A module finds the worker and the pictures from where its source is.
      resolveImportMeta: (_, { moduleId }) => `new URL("../${sourceOf(moduleId)}", import.meta.url).href`,
      renderChunk: (code) => minify(code, { module: true, ecma: 2020, compress: { passes: 2 } }),
    },
  ],
};
