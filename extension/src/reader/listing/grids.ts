import { commonAncestor, isRendered, lineage, namesOf } from "../dom";
import { photoIn } from "../fields/image";
import type { Page } from "../page";
import { remember } from "../remember";
import { linksIn } from "./link";
import { findRows, hasClasses, type Row } from "./rows";

/** Cards of one kind in one part of the page. */
export interface Grid {
  rows: Row[];
  /** The cards that show a price. */
  cards: Element[];
  /** 1 in the page's main column; less in a carousel, a menu or a sidebar. */
  prominence: number;
}

const ZONES: [RegExp, number][] = [
  [
    /^(nav|header|footer|dialog)\b|\b(mega ?menu|mini ?cart|cart (drawer|items?)|dropdown|submenu|autocomplete|predictive)\b/,
    0.05,
  ],
  [
    /\b(related|recommend\w*|recos?|recs|similar|up ?sells?|cross ?sells?|recently|also|viewed|suggest\w*)\b/,
    0.1,
  ],
  [/^aside\b|carousel|\b(slider|swiper|slick|owl|splide|flickity|glide|scroller)\b/, 0.2],
];
const zoneWeight = remember((names) => ZONES.find(([zone]) => zone.test(names))?.[1] ?? 1);

function prominenceOf({ parent, cards }: Row, heading: Element | null): number {
  // A wrapper that holds the page's heading too is the page itself, whatever it is called.
  const zones = lineage(parent, parent.ownerDocument.body).filter((zone) => !zone.contains(heading));
  const weight = Math.min(1, ...zones.map((zone) => zoneWeight(namesOf(zone))));
  return cards.some(isRendered) ? weight : weight / 10;
}

function firstClass(element: Element): string {
  return element.classList[0]?.replace(/\d+/g, "") ?? "";
}

/** Alike for the rows of one grid, and for the pages that infinite scroll appends to it. */
function placeOf({ parent, cards, classes }: Row): string {
  const tags = lineage(parent).map((element) => element.localName);
  return [tags, firstClass(parent), cards[0]?.localName, classes[0]].join(" ");
}

/** The page's grids, the likeliest to be its main one first. */
export function findGrids(page: Page, needsPhoto: boolean): Grid[] {
  const heading = page.document.querySelector("h1");
  const grids = new Map<string, Grid>();
  for (const row of findRows(page, needsPhoto)) {
    const prominence = prominenceOf(row, heading);
    const place = `${placeOf(row)} ${prominence}`;
    const grid = grids.get(place) ?? { rows: [], cards: [], prominence };
    grid.rows.push(row);
    grid.cards.push(...row.cards);
    grids.set(place, grid);
  }
  const weight = (grid: Grid): number => grid.cards.length * grid.prominence;
  return [...grids.values()].sort((a, b) => weight(b) - weight(a));
}

/** The grid's cards in page order, with those that show no price or stand alone in a last row. */
export function allCards({ rows, cards }: Grid): Element[] {
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return [];
  const root = commonAncestor(first.parent, last.parent);
  let parents = [root.parentElement ?? root];
  for (const step of lineage(first.parent, root.parentElement).reverse()) {
    const isLike = (child: Element): boolean =>
      child === step ||
      (step !== root && child.localName === step.localName && firstClass(child) === firstClass(step)) ||
      rows.some((row) => child.contains(row.parent));
    parents = parents.flatMap((parent) => [...parent.children].filter(isLike));
  }
  const priced = new Set(cards);
  const shape = (card: Element): string =>
    `${card.localName} ${card.firstElementChild?.localName} ${card.firstElementChild && firstClass(card.firstElementChild)}`;
  const shapes = new Set(cards.map(shape));
  const isUnpricedCard = (child: Element): boolean =>
    shapes.has(shape(child)) &&
    hasClasses(child, first.classes) &&
    linksIn(child).length > 0 &&
    photoIn(child) !== undefined;
  const found = parents.flatMap((parent) =>
    [...parent.children].filter((child) => priced.has(child) || isUnpricedCard(child)),
  );
  const shown = found.filter(isRendered);
  return shown.length ? shown : found;
}
