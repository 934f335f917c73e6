import { expect, test } from "@playwright/test";
import { ENGINES } from "../support/engines.js";
import { Site } from "../support/site.js";

/** In the page. */
function look() {
  const stock = document.querySelector('[data-pile="s"] .card:last-of-type')?.getBoundingClientRect();
  return {
    waste: document.querySelectorAll('.board[data-resting] [data-pile="w"] .card').length,
    stock: stock && [stock.x + stock.width / 2, stock.y + stock.height / 2].map(Math.round),
    isMoving: document.getAnimations().some(({ playState }) => playState === "running"),
    subtitle: document.querySelector(".subtitle")?.textContent,
    status: document.querySelector(".status strong")?.textContent,
    alert: document.querySelector("[role=alert]")?.textContent,
    isInstalled: navigator.serviceWorker.controller?.state === "activated",
  };
}

for (const engine of ENGINES) {
  test(`in ${engine.name} the solver answers, and a move outlasts a reload with no network`, async () => {
    test.skip(!engine.program, `${engine.name} is not installed.`);
    const site = await new Site("/any/path/").start();
    const expectTable = (state) => expect.poll(() => engine.evaluate(look)).toMatchObject({ alert: "", ...state });
    try {
      await engine.start(test.info().outputPath("home"));
      await engine.goto(`${site.address}#/play/golf?deal=2`);
      await expectTable({ subtitle: "Deal 2", waste: 1, isMoving: false, isInstalled: true });
      await engine.click(...(await engine.evaluate(look)).stock);
      await expectTable({ waste: 2, status: expect.stringMatching(/winnable/i) });
      site.stop();
      await engine.reload();
      await expectTable({ subtitle: "Deal 2", waste: 2 });
    } finally {
      engine.stop();
      site.dispose();
    }
  });
}
