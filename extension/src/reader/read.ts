import { webAddress } from "./links";
import { readCard } from "./listing/card";
import { allCards, findGrids } from "./listing/grids";
import { isListing } from "./listing/verdict";
import { type Card, type Reading, surveyPage } from "./page";
import { isPrivatePage } from "./privacy";
import { asProductPage } from "./product/verdict";

import { listingTask, productTask } from "./task";

const MAX_LIST_OFFERS = 500;
const SLICE_MS = 8;

/** Some shops put "Sponsored" on every card and hide it by tricks of style; then it tells nothing. */
function withoutBlanketSponsorship(cards: Card[]): Card[] {
  const sponsored = cards.filter(({ offer }) => offer.sponsored).length;
  if (sponsored < Math.max(8, 0.9 * cards.length)) return cards;
  return cards.map(({ element, offer: { sponsored: _, ...offer } }) => ({ element, offer }));
}

/** Pauses between steps, so that a caller can let the page breathe. */
function* steps(document: Document, address: string): Generator<void, Reading> {
  const none: Reading = { kind: "none", cards: [] };
  const url = webAddress(address);
  if (!url || !document.body || isPrivatePage(document, address)) return none;
  const page = surveyPage(document, url);
  yield;
  const grids = findGrids(page);
  const [grid] = grids;
  yield;
  const product = asProductPage(page, grids);
  if (product) return { kind: "product", task: productTask(page, product.offer), cards: [product] };
  if (!grid) return none;
  const cards: Card[] = [];
  for (const element of allCards(grid, page).slice(0, MAX_LIST_OFFERS)) {
    yield;
    const offer = readCard(element, page);
    if (offer) cards.push({ element, offer: { ...offer, position: cards.length + 1 } });
  }
  if (!isListing(page, grid, cards)) return none;
  return { kind: "listing", task: listingTask(page), cards: withoutBlanketSponsorship(cards) };
}

/** Reads the offers on a page. It changes nothing, and reads nothing on a private page. */
export function readPage(document: Document, url: string): Reading {
  const reading = steps(document, url);
  for (;;) {
    const step = reading.next();
    if (step.done) return step.value;
  }
}

/** As `readPage`, but hands the thread back to the page every few milliseconds. */
export async function readPageInSlices(document: Document, url: string): Promise<Reading> {
  const reading = steps(document, url);
  for (let since = performance.now(); ; ) {
    const step = reading.next();
    if (step.done) return step.value;
    if (performance.now() - since < SLICE_MS) continue;
    await new Promise((resume) => setTimeout(resume));
    since = performance.now();
  }
}
