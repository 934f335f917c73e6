/**
 * Takes the place of web/later.js on the site, whose one file has every part.
 * @type {typeof import("../later.js").later}
 */
export const later = (load) => load();
