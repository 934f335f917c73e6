import "./older-safari.js";
import { ApiError, HAS_SERVER } from "./api.js";
import { fill, h } from "./dom.js";
import { later } from "./later.js";
import { reasonFor } from "./notify.js";
import { watchPresses } from "./presses.js";
import { loadPlayer } from "./role.js";
import { setTitle, startRouter } from "./router.js";
import { fetchTable, show as showTable } from "./solo/page.js";

/**
 * A table comes with this file. The other pages load when they are needed.
 * @type {import("./router.js").Routes}
 */
const ROUTES = {
  "/": () => later(() => import("./home/page.js")),
  "/play/:game": async (visit) => {
    const view = await fetchTable(visit);
    return { show: () => showTable(visit, view) };
  },
  "/history": () => later(() => import("./history/page.js")),
  "/history/:game": () => later(() => import("./history/page.js")),
  "/review/:play": () => later(() => import("./coach/review.js")),
  "/puzzles": () => later(() => import("./coach/puzzles.js")),
  "/puzzles/:puzzle": () => later(() => import("./coach/puzzle.js")),
  "/replay/:play": () => later(() => import("./history/replay.js")),
  "/invent": () => later(() => import("./editor/page.js")),
  "/invent/:game": () => later(() => import("./editor/page.js")),
  "/edit/:own": () => later(() => import("./editor/page.js")),
  "/bring": () => later(() => import("./bring/page.js")),
  "/enter": () => later(() => import("./bring/enter.js")),
  "/enter/:game": () => later(() => import("./bring/enter.js")),
  "/open/:link": () => later(() => import("./bring/open.js")),
  "/beside/:link": () => later(() => import("./bring/beside.js")),
  "/daily": () => later(() => import("./daily/page.js")),
  "/daily/:game": () => later(() => import("./daily/page.js")),
  "/daily-puzzle": async () => ({ show: (await later(() => import("./daily/page.js"))).showPuzzles }),
  "/daily-puzzle/:date": async () => ({ show: (await later(() => import("./daily/page.js"))).openPuzzle }),
  "/matches": () => needServer() ?? later(() => import("./matches/page.js")),
  "/match/:match": () => needServer() ?? later(() => import("./matches/match.js")),
  "/join/:code": () => needServer() ?? later(() => import("./matches/join.js")),
  "/pair": () => needServer() ?? later(() => import("./matches/pair.js")),
  "/challenges": () => later(() => import("./challenges/page.js")),
  "/challenge/:challenge": () => later(() => import("./challenges/challenge.js")),
  "/take": () => later(() => import("./challenges/take.js")),
  "/take/:token": () => later(() => import("./challenges/take.js")),
  "/seat/:table": () => later(() => import("./matches/seat.js")),
};

function needServer() {
  return HAS_SERVER ? null : Promise.reject(new Error("Live matches need a server, and this site has none."));
}

/**
 * @param {HTMLElement} root
 * @param {unknown} error
 */
function showFailure(root, error) {
  const isStranger = error instanceof ApiError && error.code === "stranger";
  const title = isStranger ? "This table is private" : "That did not work";
  const advice = isStranger
    ? ["Open the address that ", h("code", {}, "patience serve"), " printed, or a link that its host sent you."]
    : [reasonFor(error), " ", h("a", { href: "#/" }, "See all the games")];
  setTitle(title);
  root.className = "page";
  fill(root, h("h1", {}, title), h("p", {}, advice));
}

watchPresses();
startRouter(/** @type {HTMLElement} */ (document.querySelector("main")), ROUTES, loadPlayer(), showFailure);
