/** Adds the verdicts to a practice table that the server has drawn. */

import { table } from "../table/main.js";
import { tellVerdicts } from "./verdicts.js";

if (table?.state.game.start.startsWith("board:")) tellVerdicts(table);
