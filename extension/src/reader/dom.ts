import { remember } from "./remember";

const NAMING_ATTRIBUTES = /^(id|itemprop|data-(test(-?id)?|selenium|qa))$/;
// Utility classes such as `[&_del]:text-sm` and `hover:line-through` describe other elements or states.
// So do `has-coupon` and `no-savings`.
const CONDITIONAL_CLASS = /\S*[:[]\S*|\S*\b(has|no|with)[-_]\S*/g;

const splitNames = remember((raw) =>
  raw
    .replace(CONDITIONAL_CLASS, "")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, " "),
);

export function select(root: ParentNode, selector: string): Element[] {
  return [...root.querySelectorAll(selector)];
}

/** An attribute's value; empty if the element, or the attribute, is missing. */
export function attribute(element: Element | null | undefined, name: string): string {
  return element?.getAttribute(name) ?? "";
}

/** The words a shop's developers named an element with: `<p class="oldPrice">` gives "p old price". */
export function namesOf(element: Element): string {
  let raw = `${element.localName} ${attribute(element, "class")}`;
  for (const name of element.getAttributeNames()) {
    if (NAMING_ATTRIBUTES.test(name)) raw += ` ${attribute(element, name)}`;
  }
  return splitNames(raw);
}

/** The element and its ancestors, innermost first, ending before `outer` or after `most` of them. */
export function lineage(element: Element, outer?: Element | null, most = Infinity): Element[] {
  const line: Element[] = [];
  for (let at: Element | null = element; at && at !== outer && line.length < most; at = at.parentElement) {
    line.push(at);
  }
  return line;
}

export function commonAncestor(first: Element, second: Element): Element {
  let at = first;
  while (!at.contains(second) && at.parentElement) at = at.parentElement;
  return at;
}

/** False under `display: none`. Text kept for screen readers counts as rendered. */
export function isRendered(element: Element): boolean {
  if (element.checkVisibility()) return true;
  // `display: contents` has no box of its own, yet shows its text.
  const parent = element.parentElement;
  return parent !== null && getComputedStyle(element).display === "contents" && isRendered(parent);
}

/** The item with the highest score; the first wins a tie. */
export function best<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let winner: T | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (value > highest) [winner, highest] = [item, value];
  }
  return winner;
}
