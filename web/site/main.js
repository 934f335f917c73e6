/** The site is the page, and these. */

import "./notes.js";
import "./versions.js";
import "./arrival.js";
import "./keeping.js";
import "./downloads.js";
import "../main.js";

// For tests and benchmarks, which have no server to ask.
export { request } from "../api.js";
