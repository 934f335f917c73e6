/** Asks for a hint and plays it, until the game is won. It runs in the page, to spare a thousand round trips. */
export async function followHints() {
  const until = (condition) =>
    new Promise((met) => {
      const observer = new MutationObserver(() => condition() && met(observer.disconnect()));
      if (condition()) met();
      else observer.observe(document.body, { subtree: true, attributes: true, childList: true });
    });
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const find = (selector) => document.querySelector(selector);
  const toasts = () => [...document.querySelectorAll(".toast")].map((toast) => toast.textContent);
  const complaint = () => toasts().find((text) => !text.startsWith("The pack is dealt out"));
  for (let hints = 0; hints < 1000 && !find(".status.moot"); hints++) {
    press("h");
    await until(() => find(".hinted") || complaint());
    if (complaint()) throw new Error(complaint());
    press("g");
    await until(() => find(".hint[hidden]") && find(".board[data-resting]"));
  }
}
