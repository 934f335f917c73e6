/** The page keeps small notes in these stores, which throw if they are refused or full. Memory then stands in. */

for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
  try {
    window[name].setItem("patience-trial", "");
    window[name].removeItem("patience-trial");
  } catch {
    const notes = new Map();
    const value = {
      getItem: (/** @type {string} */ key) => notes.get(key) ?? null,
      setItem: notes.set.bind(notes),
      removeItem: notes.delete.bind(notes),
    };
    Object.defineProperty(window, name, { value });
  }
}
