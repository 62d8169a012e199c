import { photoIn } from "../fields/image";
import { productLink } from "../links";
import type { Page } from "../page";
import { hrefOf, mainLinks } from "./link";

/** Sibling elements that each show a different product. A grid is one row, or several alike. */
export interface Row {
  parent: Element;
  cards: [Element, ...Element[]];
  /** The classes that most of its cards have. */
  classes: string[];
  hasPhotos: boolean;
}

const FEWEST_WITHOUT_PHOTOS = 4;

/** Each element that has prices below it, with the children that lead to them. */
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
  return classes.filter((name) => element.classList.contains(name)).length >= classes.length / 2;
}

/** A price filter's links are prices; a card's link is a photo or a name. */
function namesProduct(link: Element, page: Page): boolean {
  return link.childElementCount > 0 || !page.money.sign.test(link.textContent);
}

function rowOf(parent: Element, children: Element[], page: Page): Row | undefined {
  const pictured = children.filter(photoIn);
  const hasPhotos = pictured.length > 1;
  const needed = hasPhotos ? 2 : FEWEST_WITHOUT_PHOTOS;
  if (children.length < needed) return undefined;
  const models = hasPhotos ? pictured : children;
  const classes = commonClasses(models);
  const tag = models[models.length >> 1]?.localName;
  // Photos below the fold may not be there yet, so a child needs none if its like have one.
  const alike = (classes.length ? children : models).filter(
    (child) => child.localName === tag && hasClasses(child, classes),
  );
  // Two blocks that share no class, such as a banner and a buy box, are no pattern.
  if (!classes.length && alike.length < 4 && alike.some((child) => child.classList.length)) return undefined;

  const targets = new Set<string>();
  for (const card of alike) {
    const link = mainLinks(card).find((one) => namesProduct(one, page));
    const id = link && productLink(hrefOf(link), page.base)?.id;
    if (id && targets.add(id).size >= needed)
      return { parent, cards: alike as Row["cards"], classes, hasPhotos };
  }
  return undefined;
}

/** Finds the repeated cards of a page, from its prices outwards. */
export function findRows(page: Page): Row[] {
  const branches = pricedBranches(page);
  const rows: Row[] = [];
  /** Tells whether the element holds cards with photos, and so is no card itself. */
  function visit(element: Element): boolean {
    const children = branches.get(element) ?? [];
    const free = children.filter((child) => !visit(child));
    const row = free.length > 1 ? rowOf(element, free, page) : undefined;
    if (row) rows.push(row);
    return free.length < children.length || row?.hasPhotos === true;
  }
  visit(page.document.body);
  return rows;
}
