import { photoIn } from "../fields/image";
import type { Page } from "../page";
import { hrefOf, mainLinks } from "./link";

/** Sibling elements that each show a different product. A grid is one row, or several alike. */
export interface Row {
  parent: Element;
  cards: Element[];
  /** The classes that most of its cards have. */
  classes: string[];
}

/** Each element that has prices below it, with the children that lead to them; innermost last. */
function pricedBranches(page: Page): Map<Element, Element[]> {
  const branches = new Map<Element, Element[]>();
  const seen = new Set<Element>();
  for (const run of page.priced) {
    for (let at = run.parent; at.parentElement && !seen.has(at); at = at.parentElement) {
      seen.add(at);
      const siblings = branches.get(at.parentElement);
      if (siblings) siblings.push(at);
      else branches.set(at.parentElement, [at]);
    }
  }
  return branches;
}

function commonClasses(elements: Element[]): string[] {
  const counts = new Map<string, number>();
  for (const element of elements) {
    for (const name of element.classList) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count > elements.length / 2).map(([name]) => name);
}

export function hasClasses(element: Element, classes: string[]): boolean {
  if (!classes.length) return !element.classList.length || !/^(div|section)$/.test(element.localName);
  return classes.filter((name) => element.classList.contains(name)).length >= 0.6 * classes.length;
}

function rowOf(parent: Element, children: Element[], needsPhoto: boolean): Row | undefined {
  const pictured = needsPhoto ? children.filter(photoIn) : children;
  if (pictured.length < 2) return undefined;
  const classes = commonClasses(pictured);
  const tag = pictured[pictured.length >> 1]?.localName;
  const alike = pictured.filter(
    (child) =>
      child.localName === tag && ((pictured.length > 3 && !classes.length) || hasClasses(child, classes)),
  );
  const targets = new Set<string>();
  for (const card of alike) {
    const [link] = mainLinks(card);
    if (link) targets.add(hrefOf(link).replace(/#(?!!?\/).*/, ""));
    if (targets.size > 1) return { parent, cards: alike, classes };
  }
  return undefined;
}

/** Finds the repeated cards of a page, from its prices outwards. */
export function findRows(page: Page, needsPhoto: boolean): Row[] {
  const branches = pricedBranches(page);
  const rows: Row[] = [];
  /** Returns how many cards lie under the element: whatever holds cards is no card itself. */
  function visit(element: Element): number {
    const children = branches.get(element) ?? [];
    const held = children.map(visit);
    const free = children.filter((_, index) => !held[index]);
    const row = free.length > 1 ? rowOf(element, free, needsPhoto) : undefined;
    if (row) rows.push(row);
    return held.reduce((sum, count) => sum + count, row?.cards.length ?? 0);
  }
  visit(page.document.body);
  return rows;
}
