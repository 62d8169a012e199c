import { isRendered, lineage, namesOf } from "../dom";
import { photoIn } from "../fields/image";
import { marketplaceAt } from "../marketplaces";
import type { Page } from "../page";
import { remember } from "../remember";
import { linksIn } from "./link";
import { findRows, hasClasses, type Row } from "./rows";

/** Cards of one kind in one part of the page. */
export interface Grid {
  rows: [Row, ...Row[]];
  /** The cards that show a price. */
  cards: Row["cards"];
  /** 1 in the page's main column; less in a carousel, a menu or a sidebar. */
  prominence: number;
}

const SUGGESTIONS =
  /\b(related|recommend\w*|recos?|recs|similar|(up|cross) ?sells?|recently|also|viewed|suggest\w*|zuletzt|aussi|también)\b/i;
const ZONES: [RegExp, number][] = [
  [
    /^(nav|header|footer|dialog)\b|\b(mega ?menu|mini ?cart|cart (drawer|items?)|dropdown|submenu|autocomplete|predictive)\b/,
    0.02,
  ],
  [SUGGESTIONS, 0.1],
  [/^aside\b|carousel|\b(side|sidebar|slider|swiper|slick|owl|splide|flickity|glide|scroller)\b/, 0.2],
];
const HIDDEN = 0.1;
const WITHOUT_PHOTOS = 0.3;
const namedWeight = remember((names) => ZONES.find(([zone]) => zone.test(names))?.[1] ?? 1);

function zoneWeight(zone: Element): number {
  const caption = zone.previousElementSibling;
  const isSuggested =
    caption?.matches("h2,h3,h4,:has(>h2:only-child)") && SUGGESTIONS.test(caption.textContent);
  return namedWeight(isSuggested ? "related" : namesOf(zone));
}

function prominenceOf({ parent, cards }: Row, heading: Element | null): number {
  // A wrapper that holds the page's heading too is the page itself, whatever it is called.
  const zones = lineage(parent, parent.ownerDocument.body).filter((zone) => !zone.contains(heading));
  return Math.min(1, ...zones.map(zoneWeight)) * (cards.some(isRendered) ? 1 : HIDDEN);
}

function kindOf(element: Element | null): string {
  return `${element?.localName} ${element?.classList[0]?.replace(/\d+/g, "")}`;
}

/** Alike for the rows of one grid, and for the pages that infinite scroll appends to it. */
function placeOf({ parent, cards, classes }: Row): string {
  return [
    lineage(parent).map((element) => element.localName),
    kindOf(parent),
    cards[0].localName,
    classes[0],
  ].join(" ");
}

/** The page's grids, the likeliest to be its main one first. */
export function findGrids(page: Page): Grid[] {
  const heading = page.document.querySelector("h1");
  const grids = new Map<string, Grid>();
  for (const row of findRows(page)) {
    const prominence = prominenceOf(row, heading);
    const place = `${placeOf(row)} ${prominence}`;
    const grid = grids.get(place);
    grid?.rows.push(row);
    grid?.cards.push(...row.cards);
    if (!grid) grids.set(place, { rows: [row], cards: [...row.cards], prominence });
  }
  const weight = ({ rows, cards, prominence }: Grid): number =>
    cards.length * prominence * (rows[0].hasPhotos ? 1 : WITHOUT_PHOTOS);
  return [...grids.values()].sort((a, b) => weight(b) - weight(a));
}

/** The grid's rows in page order, with a last one whose single card made no pattern. */
function allParents({ rows }: Grid): Element[] {
  return rows.flatMap(({ parent }) => {
    const next = parent.nextElementSibling;
    return next?.childElementCount === 1 && kindOf(next) === kindOf(parent) ? [parent, next] : parent;
  });
}

/** The grid's cards in page order, with those that show no price. */
export function allCards(grid: Grid, page: Page): Element[] {
  const priced = new Set(grid.cards);
  const shapeOf = (card: Element): string => `${card.localName} ${kindOf(card.firstElementChild)}`;
  const shapes = new Set(grid.cards.map(shapeOf));
  const isLikeCards = (child: Element): boolean =>
    shapes.has(shapeOf(child)) &&
    hasClasses(child, grid.rows[0].classes) &&
    linksIn(child).length > 0 &&
    photoIn(child) !== undefined;
  const advert = marketplaceAt(page.url.hostname)?.advert;
  const found = allParents(grid)
    .flatMap((parent) => [...parent.children])
    .filter((child) => (priced.has(child) || isLikeCards(child)) && !(advert && child.matches(advert)));
  const shown = found.filter(isRendered);
  return shown.length ? shown : found;
}
