/** Builds elements. Strings only ever become text nodes, so a player's text stays text. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Props */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Props} props attributes; `onclick` and the like are listeners
 * @param {Child[]} children
 */
function fill(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else setAttribute(element, name, value);
  }
  for (const child of children) {
    if (child === false || child === null || child === undefined) continue;
    element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * `true` sets an empty attribute; `false` and nothing remove it. Give ARIA states as strings.
 * @param {Element} element
 * @param {string} name
 * @param {string | number | boolean | null | undefined} value
 */
export function setAttribute(element, name, value) {
  if (value === false || value === null || value === undefined)
    return element.removeAttribute(name);
  const text = value === true ? "" : String(value);
  // Even the same `viewBox` would have a whole board laid out again.
  if (element.getAttribute(name) !== text) element.setAttribute(name, text);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  return fill(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function svg(tag, props = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * Leaves a text that is already right alone, which spares a layout and a live region's repeat.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent === text) return;
  const { firstChild, lastChild } = element;
  // A new node would have styles worked out again, and an edited one does not.
  if (text && firstChild === lastChild && firstChild instanceof Text) firstChild.data = text;
  else element.textContent = text;
}

/**
 * Fills `parent`, leaving in place each node that looks the same, so that focus and a tap in
 * progress survive. A kept node keeps its listeners: what they close over must show in its markup.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  const old = [...parent.childNodes];
  const wanted = children.flatMap((child) => {
    if (child === false || child === null || child === undefined) return [];
    const fresh = child instanceof Node ? child : new Text(String(child));
    const twin = old.findIndex((node) => node.isEqualNode(fresh));
    return twin < 0 ? [fresh] : old.splice(twin, 1);
  });
  for (const node of old) node.remove();
  wanted.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}
