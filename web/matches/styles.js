/** Imported by each page of a match, so that the style sheet is loaded once and before any is drawn. */

import { loadStyles } from "../dom.js";

await loadStyles(new URL("matches.css", import.meta.url));
