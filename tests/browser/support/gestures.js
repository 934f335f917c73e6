/**
 * Runs in the page. It lays each view on a board of each size, with the page's own pointer, keyboard and hand, and
 * tries to make the given offers. It knows no game: how a move should be made follows from the offer alone.
 * It gives a line for each move that a device could not make.
 */
export async function tryOffers({ cases, sizes }) {
  const names = [
    "board/display",
    "board/scene",
    "play/hand",
    "play/pointer",
    "play/cursor",
    "play/keyboard",
    "settings",
  ];
  const modules = await Promise.all(names.map((name) => import(`/${name}.js`)));
  const { Display, topOf, findCard, Hand, Pointer, Cursor, listenToKeys, settings } = Object.assign({}, ...modules);
  const nothing = () => {};
  const faults = [];
  let clock = 0;

  for (const { width, height, mirrored } of sizes) {
    const display = new Display();
    const { element } = display;
    let view;
    let made;
    const session = {
      get view() {
        return view;
      },
      get expected() {
        return view.board;
      },
      perform({ read }) {
        const action = read(view)?.action;
        if (action) made.push(action.move ?? "a refused move");
      },
    };
    const hand = new Hand(session, { select: nothing, balk: nothing });
    const cursor = new Cursor(display);
    const leaving = new AbortController();
    new Pointer(display, hand, { interrupt: nothing, unsettled: nothing, aim: nothing, attend: nothing });
    listenToKeys({ board: element, cursor, hand, shortcuts: [], signal: leaving.signal });
    Object.assign(settings, { mirrored, letterKeys: false });
    Object.assign(element.style, { position: "fixed", inset: "0", width: `${width}px`, height: `${height}px` });
    document.body.append(element);
    await new Promise((sized) => new ResizeObserver(sized).observe(element));

    const send = (type, { x, y }, button = 0) => {
      const event = new PointerEvent(type, { clientX: x, clientY: y, button, pointerId: 1, isPrimary: true });
      clock += 1000;
      element.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: clock }));
    };
    /** A point at which a spot shows. Any part of a pile will do for its place. */
    const pointOn = (spot) => {
      const { scene } = display;
      const [{ x, y }, { card }] = [scene.point(spot), scene.geometry];
      const shares = [0.5, 0.9, 0.1, 0.02];
      const points = shares.flatMap((down) =>
        shares.map((on) => ({ x: x + on * card.width, y: y + down * card.height })),
      );
      return points.find((point) => {
        const hit = scene.spotAt(point);
        return hit?.pile.id === spot.pile.id && (!spot.card || hit.card?.id === spot.card.id);
      });
    };
    const reach = (spot) => {
      const top = pointOn(spot) ? null : pointOn(topOf(spot.pile));
      if (top) send("pointerdown", top, 2);
      return pointOn(spot);
    };
    const tap = (spot) => {
      const wasSpread = display.scene.spread;
      const point = reach(spot);
      if (point) for (const type of ["pointerdown", "pointerup"]) send(type, point);
      if (point && display.scene.spread && !wasSpread && !made.length) tap(spot);
    };
    const drag = (spot, target) => {
      const end = display.scene.point(target);
      const point = display.scene.shows(target.pile) && reach(spot);
      if (!point) return;
      const home = display.scene.point(spot);
      const letGo = { x: point.x + end.x - home.x, y: point.y + end.y - home.y };
      send("pointerdown", point);
      for (const type of ["pointermove", "pointerup"]) send(type, letGo);
    };
    const press = (key, shiftKey) =>
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true }));
    const pressOn = ({ pile, card }, key) => {
      const depth = (one) => pile.cards.findIndex(({ id }) => id === one?.id);
      press("ArrowUp");
      for (let presses = 0; presses < 400; presses++) {
        if (cursor.spot.pile.id !== pile.id) press("ArrowRight");
        else if (depth(cursor.spot.card) === depth(card)) return press(key);
        else press(depth(cursor.spot.card) < depth(card) ? "ArrowDown" : "ArrowUp");
      }
    };

    /** By device, the gestures of which one must make the move. A move with a target has only one. */
    const gesturesFor = ({ card, from, to, draws }) => {
      const { scene } = display;
      const held = findCard(view.board, card) ?? topOf(scene.pile(from));
      const target = to && to !== from ? topOf(scene.pile(to)) : null;
      const steps = (first, second) => () => {
        first();
        if (!made.length && hand.selected) second();
      };
      const tapThen = (next) =>
        steps(
          () => tap(held),
          () => tap(next),
        );
      const pickThen = (next, key) =>
        steps(
          () => pressOn(held, " "),
          () => pressOn(next, key),
        );
      const aimed = target && { pointer: () => drag(held, target), taps: tapThen(target), keys: pickThen(target, " ") };
      const drawKey = () => press("ArrowUp") && press("Enter", true);
      const inPlace = { pointer: tapThen(held), taps: tapThen(held), keys: draws ? drawKey : pickThen(held, "Enter") };
      return [aimed, (draws || !target) && inPlace].filter(Boolean);
    };

    for (const one of cases) {
      view = one;
      display.show(view.layout, view.board, "none");
      for (const offer of one.offers) {
        for (const device of ["pointer", "taps", "keys"]) {
          settings.tap = device === "taps" ? "select" : "move";
          const results = gesturesFor(offer).map((gestures) => {
            made = [];
            gestures[device]();
            hand.cancel();
            display.spread(null);
            return made.join(" and ") || "nothing";
          });
          if (results.includes(offer.move)) continue;
          faults.push(`${one.name} at ${width} px: ${offer.move} from ${offer.from} by ${device} made ${results}`);
        }
      }
    }
    leaving.abort();
    element.remove();
  }
  return faults;
}
