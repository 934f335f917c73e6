import "./older-safari.js";
import { ApiError, get, HAS_SERVER } from "./api.js";
import { fill, h } from "./dom.js";
import { later } from "./later.js";
import { reasonFor } from "./notify.js";
import { watchPresses } from "./presses.js";
import { loadPlayer } from "./role.js";
import { setTitle, startRouter } from "./router.js";

/**
 * Each page loads when it is needed. The first two ask for what they show meanwhile.
 * @type {import("./router.js").Routes}
 */
const ROUTES = {
  "/": async (visit) => {
    const asking = [
      get("/games", { signal: visit.signal }),
      get("/own-games", { signal: visit.signal }).catch(unlessForbidden),
    ];
    const [page, games, folder] = await Promise.all([later(() => import("./home/page.js"), "home"), ...asking]);
    return { show: () => page.show(visit, games, folder) };
  },
  "/play/:game": async (visit) => {
    const asking = get(`/tables/${encodeURIComponent(visit.params.game)}`, { signal: visit.signal });
    const [page, view] = await Promise.all([later(() => import("./solo/page.js"), "table"), asking]);
    return { show: () => page.show(visit, view) };
  },
  "/atlas": () => later(() => import("./atlas/page.js")),
  "/atlas/:game": () => later(() => import("./atlas/page.js")),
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

/** @param {unknown} error a guest's, if it is for what only the host has */
function unlessForbidden(error) {
  if (error instanceof ApiError && error.code === "forbidden") return null;
  throw error;
}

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
