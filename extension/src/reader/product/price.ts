import { best, commonAncestor, isRendered, lineage, namesOf } from "../dom";
import { type Page, placeOf } from "../page";
import { afterDiscount, priceLikeness } from "../prices/choose";
import { findMentions, type Mention } from "../prices/mentions";

import { remember } from "../remember";
import type { Run } from "../text";

/** The price that a product page asks, and the amounts that stand by it. */
export interface OwnPrice {
  price: Mention;
  nearby: Mention[];
  /** How sure the choice is; above 0 it is a price next to the heading. */
  score: number;
  isSlider: boolean;
}

const MOST_CANDIDATES = 60;
const CONTEXT_RUNS = 4;
const NEARBY_RUNS = 8;
const isElsewhere = remember((names) =>
  /^(nav|footer)\b|carousel|\b(related|recommend\w*|similar|up ?sells?|cross ?sells?|accessor\w+|bundle|warranty|protection|mini ?cart|basket|filters?|facets?|refinements?|menu|reviews|comparison)\b/.test(
    names,
  ),
);

/** The stretches of text around the prices nearest the heading, each run with its place in the page. */
function candidates(page: Page, at: number, isOwn: (element: Element) => boolean): Map<Run, number> {
  const priced = new Set(page.priced);
  const nearest = page.runs
    .flatMap((run, place) => (priced.has(run) && isOwn(run.parent) ? place : []))
    .sort((a, b) => Math.abs(a - at) - Math.abs(b - at))
    .slice(0, MOST_CANDIDATES)
    .sort((a, b) => a - b);
  const places = new Map<Run, number>();
  for (const middle of nearest) {
    for (let place = middle - CONTEXT_RUNS; place <= middle + CONTEXT_RUNS; place++) {
      const run = page.runs[place];
      if (run && isOwn(run.parent)) places.set(run, place);
    }
  }
  return places;
}

export function findOwnPrice(
  page: Page,
  heading: Element,
  button: Element | undefined,
  declared: number[],
  isOwn: (element: Element) => boolean,
): OwnPrice | undefined {
  const [at, buttonAt] = [placeOf(heading, page), button ? placeOf(button, page) : -1];
  const runs = candidates(
    page,
    at,
    (element) => isOwn(element) && (isRendered(element) || !isRendered(heading)),
  );
  const mentions = findMentions([...runs.keys()], page.document.body, page.money);
  const places = new Map([...runs].map(([run, place]) => [run.parent, place]));
  const place = (mention: Mention): number => places.get(mention.element) ?? 0;
  const sizeOf = (element: Element): number => Number.parseFloat(getComputedStyle(element).fontSize);

  function score(mention: Mention): number {
    const { amount, element } = mention;
    // A price follows its heading more often than it precedes it.
    const fromHeading = Math.max(place(mention) - at, 3 * (at - place(mention)));
    const fromButton = buttonAt < 0 ? Infinity : 8 + 2 * Math.abs(place(mention) - buttonAt);
    const enlargement = sizeOf(element) / sizeOf(page.document.body) - 1;
    const zones = lineage(element, commonAncestor(heading, element));
    return (
      4 +
      priceLikeness(mention) -
      Math.log(2 + Math.min(fromHeading, fromButton)) +
      2 * Math.min(Math.max(enlargement, -0.3), 1) +
      (declared.includes(amount) ? 3 : 0) -
      (zones.some((zone) => isElsewhere(namesOf(zone))) ? 4.5 : 0) -
      (element.closest('a[href]:not([href^="#"],[href^=java]),label') ? 2 : 0)
    );
  }

  const top = best(mentions, score);
  if (!top) return undefined;
  const nearby = mentions.filter((mention) => Math.abs(place(mention) - place(top)) <= NEARBY_RUNS);
  const price = declared.includes(top.amount) && top.role !== "regular" ? top : afterDiscount(top, nearby);
  // A listing's price slider shows two amounts far apart.
  const isSlider = nearby.some(
    ({ role, run, amount }) =>
      role === "plain" && Math.abs(run - top.run) <= 2 && Math.abs(Math.log10(amount / top.amount)) > 1,
  );
  return { price, nearby, score: score(top), isSlider };
}
