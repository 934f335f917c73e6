/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * Makes an element. Text children stay text, so nothing a user wrote is ever read as markup.
 * A function listens for its event (`onclick`); `false` and `null` leave an attribute or child out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else setAttribute(element, name, value);
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children, which are given as to `h`.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
}

/**
 * Touches the node only if its words change, which spares a layout.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Sets or removes an attribute, touching the element only if that changes it.
 * @param {Element} element
 * @param {string} name
 * @param {string | number | boolean | null | undefined} value
 */
export function setAttribute(element, name, value) {
  if (value === false || value === null || value === undefined) {
    element.removeAttribute(name);
    return;
  }
  const text = value === true ? "" : String(value);
  if (element.getAttribute(name) !== text) element.setAttribute(name, text);
}

/**
 * Loads a style sheet, so that a lazily loaded module can bring its own.
 * @param {URL} url
 * @returns {Promise<unknown>}
 */
export function loadStyles(url) {
  return new Promise((onload, onerror) => {
    document.head.append(h("link", { rel: "stylesheet", href: url.href, onload, onerror }));
  });
}

/** @returns {Promise<void>} */
export function nextFramePainted() {
  return new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
}
