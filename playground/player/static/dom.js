/** Building elements. Strings only ever become text nodes, so users' text stays text. */

/**
 * @param {string} tag A tag name, optionally followed by `.class` names.
 * @param {Record<string, any>} [attributes] Names that begin with "on" are event handlers.
 * @param {...(Node | string | null | undefined | false)} children
 * @returns {any}
 */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== null && value !== undefined) element.setAttribute(key, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

/**
 * @param {string} path An SVG path on a 24 by 24 square.
 * @returns {SVGElement}
 */
export function icon(path) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", path);
  return svg;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Rebuild an element's children only if what they show has changed, which keeps focus and scroll.
 * @param {Element} element
 * @param {any} content
 * @param {() => (Node | string | false | null)[]} build
 * @returns {boolean} Whether it changed.
 */
export function fill(element, content, build) {
  const key = JSON.stringify(content);
  if (shown.get(element) === key) return false;
  shown.set(element, key);
  element.replaceChildren(...build().filter(Boolean));
  return true;
}

/**
 * Scroll a box, and never the page, so that some of its descendants are in view.
 * @param {HTMLElement} box
 * @param {Element[]} marked
 */
export function reveal(box, marked) {
  if (!marked.length) return;
  const outer = box.getBoundingClientRect();
  const top = marked[0].getBoundingClientRect().top;
  const bottom = marked.at(-1).getBoundingClientRect().bottom;
  if (top >= outer.top + 24 && bottom <= outer.bottom) return;
  box.scrollTop += (top + bottom - outer.top - outer.bottom) / 2;
}

/**
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {Map<string, Promise<void>>} */
const styles = new Map();

/**
 * @param {URL} href
 * @returns {Promise<void>}
 */
export function loadStyle(href) {
  const load = (done) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  if (!styles.has(href.href)) styles.set(href.href, new Promise(load));
  return styles.get(href.href);
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 * @param {string} [style] Class names, each after a dot.
 * @returns {HTMLButtonElement}
 */
export function button(label, onclick, style = "") {
  return h(`button${style}`, { type: "button", onclick }, label);
}
