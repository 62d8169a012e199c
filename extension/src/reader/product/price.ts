import { best, commonAncestor, isRendered, lineage, namesOf } from "../dom";
import type { Page } from "../page";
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
}

const MOST_CANDIDATES = 60;
const CONTEXT_RUNS = 4;
const NEARBY_RUNS = 8;
const isElsewhere = remember((names) =>
  /^(nav|footer)\b|carousel|\b(related|recommend\w*|similar|up ?sells?|cross ?sells?|accessor\w+|bundle|warranty|protection|mini ?cart|basket|filters?|facets?|refinements?|menu|reviews|comparison)\b/.test(
    names,
  ),
);

/** The stretches of text around the prices nearest the heading. */
function candidateRuns(page: Page, at: number, isOwn: (element: Element) => boolean): Run[] {
  const priced = new Set(page.priced);
  const places = page.runs.flatMap((run, index) => (priced.has(run) && isOwn(run.parent) ? index : []));
  const nearest = places.sort((a, b) => Math.abs(a - at) - Math.abs(b - at)).slice(0, MOST_CANDIDATES);
  const wanted = new Set(
    nearest.flatMap((place) => page.runs.slice(Math.max(place - CONTEXT_RUNS, 0), place + CONTEXT_RUNS + 1)),
  );
  return page.runs.filter((run) => wanted.has(run));
}

export function findOwnPrice(
  page: Page,
  heading: Element,
  declared: number[],
  isOwn: (element: Element) => boolean,
): OwnPrice | undefined {
  const at = page.runs.findIndex((run) => heading.contains(run.parent));
  const isShown = isRendered(heading) ? isRendered : (): boolean => true;
  const runs = candidateRuns(page, at, (element) => isOwn(element) && isShown(element)).filter(
    ({ parent }) => isOwn(parent) && isShown(parent),
  );
  const mentions = findMentions(runs, page.document.body, page.money);
  const places = new Map<Element, number>();
  page.runs.forEach((run, index) => void places.set(run.parent, index));
  const usualSize = Number.parseFloat(getComputedStyle(page.document.body).fontSize);

  function score(mention: Mention): number {
    const { amount, element } = mention;
    const weight = priceLikeness(mention);
    if (weight === -Infinity) return weight;
    const offset = (places.get(element) ?? 0) - at;
    const shared = commonAncestor(heading, element);
    const zones = lineage(element, shared);
    const size = Number.parseFloat(getComputedStyle(element).fontSize) / usualSize;
    return (
      4 +
      weight -
      Math.log(2 + (offset < 0 ? -3 * offset : offset)) +
      (declared.includes(amount) ? 3 : 0) +
      2 * Math.min(Math.max(size - 1, -0.3), 1) -
      (zones.some((zone) => isElsewhere(namesOf(zone))) ? 4.5 : 0) -
      (element.closest('a[href]:not([href^="#"],[href^="javascript"])') ? 2 : 0)
    );
  }

  const scores = new Map(mentions.map((mention) => [mention, score(mention)]));
  const top = best(mentions, (mention) => scores.get(mention) ?? -Infinity);
  if (!top) return undefined;
  const nearby = mentions.filter(
    ({ element }) => Math.abs((places.get(element) ?? 0) - (places.get(top.element) ?? 0)) <= NEARBY_RUNS,
  );
  const price = declared.includes(top.amount) && top.role !== "regular" ? top : afterDiscount(top, nearby);
  return { price, nearby, score: scores.get(top) ?? 0 };
}
