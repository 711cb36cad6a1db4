/** The same offer, at a daily deal's table. */

import "../table/main.js"; // so that the build keeps all that both need in one file
import "./offer.js";
