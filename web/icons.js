import { picture } from "./svg.js";

/** Strokes on a 24-unit grid. */
const ICONS = {
  atlas: "M3 6.5 9 4l6 2.5L21 4v13.5L15 20l-6-2.5L3 20zM9 4v13.5m6-11V20",
  back: "M15 5l-7 7 7 7",
  calendar: "M6 5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2zM4 10h16M8 3v4m8-4v4M8 14h2v2H8z",
  check: "M5 12.5l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M11 9h7a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2v-7a2 2 0 0 1 2-2zM5 15a2 2 0 0 1-1-2V6a2 2 0 0 1 2-2h7a2 2 0 0 1 2 1",
  dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zm1.5 4.5h.1m3.4 3.5h.1m3.4 3.5h.1m-7.1 0h.1m6.9-7h.1",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M4 16v2a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-2",
  edit: "M4 20l1-4.5L16 4.5a2.4 2.4 0 0 1 3.5 3.5L8.5 19zM14 6.5l3.5 3.5",
  first: "M6 5v14M18 5l-8 7 8 7z",
  forward: "M9 5l7 7-7 7",
  friends:
    "M9 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2.5 20c0-7 13-7 13 0M16 4.8a3.5 3.5 0 0 1 0 6.4m2 4c2 .8 3.5 2.4 3.5 4.8",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9.4 9.6c0-3.4 5.2-3.4 5.2 0 0 1.9-2.6 1.9-2.6 3.9m0 3.2v.1",
  hint: "M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8zm1 3.5h4",
  home: "M3 11.5l9-8 9 8M5.5 9.5V20H10v-5.5h4V20h4.5V9.5",
  keyboard:
    "M4 6h16a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2zm2 4h.1m3.9 0h.1m3.9 0h.1m3.9 0h.1M8 14.5h8",
  last: "M18 5v14M6 5l8 7-8 7z",
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M5 12h14",
  more: "M5 11a1 1 0 1 0 0 2 1 1 0 0 0 0-2zm7 0a1 1 0 1 0 0 2 1 1 0 0 0 0-2zm7 0a1 1 0 1 0 0 2 1 1 0 0 0 0-2z",
  "new-deal": "M7.5 3h9a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM12 9v6m-3-3h6",
  pause: "M7 5h3v14H7zm7 0h3v14h-3z",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4.5 20.5c0-7.5 15-7.5 15 0",
  play: "M7.5 4.5v15l12-7.5z",
  plus: "M12 5v14M5 12h14",
  puzzle: "M5 8h4.2a2.6 2.6 0 1 1 3.6 0H17v4.2a2.6 2.6 0 1 1 0 3.6V20H5v-4.2a2.6 2.6 0 1 0 0-3.6z",
  redo: "M15 4l5 5-5 5m5-5H9.5a5.5 5.5 0 0 0 0 11H13",
  restart: "M4.3 14a8 8 0 1 0 1-6.4L4 9.5M4 4v5.5h5.5",
  rules: "M12 6.5C10 5 7 4.5 3 5v13.5c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 1.5zm0 0V20",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zm5 11.5L20 20",
  settings:
    "M4 7h8m5 0h3M4 17h3m5 0h8M14.5 4.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zm-5 10a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  share: "M12 15V3.5M8 7l4-4 4 4M8 10.5H7a2 2 0 0 0-2 2V19a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-6.5a2 2 0 0 0-2-2h-1",
  star: "M12 3.5l2.6 5.6 6 .8-4.4 4.2 1.1 6L12 17.2 6.7 20.1l1.1-6L3.4 9.9l6-.8z",
  statistics: "M4 20h16M7 16v-4m5 4V5m5 11V9",
  timeline: "M3 15h8m6 0h4M14 12a3 3 0 1 0 0 6 3 3 0 0 0 0-6zm0 0V4l5 2-5 2",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13m-8 4v5m4-5v5",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zm0 2H4c0 3 1 5 3.5 5M17 6h3c0 3-1 5-3.5 5M12 14v6m-4 0h8",
  undo: "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M4 16v2a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-2",
  warning: "M12 4 2.5 20h19zm0 6v4.5m0 2.7v.1",
};

/** @typedef {keyof typeof ICONS} IconName */

/**
 * A decorative icon in the colour of the text around it; its control needs a label of its own.
 *
 * @param {IconName} name
 * @returns {SVGSVGElement}
 */
export function icon(name) {
  return picture("icon", "0 0 24 24", `<path d="${ICONS[name]}"/>`);
}
