/** Share. Its work is fetched once the page has loaded, and so is at hand for the tap. */

const load = () => import("../../results/table.js");
/** @type {Awaited<ReturnType<typeof load>> | undefined} */
let results;

addEventListener("load", async () => {
  results = await load().catch(() => undefined);
  results?.watchGivingUp();
});

/** @param {import("../state.js").Table} table */
export const share = async (table) => (results ?? (await load())).share(table);
