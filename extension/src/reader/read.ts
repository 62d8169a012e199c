import { areGoods, productEvidence } from "./kind";
import { webAddress } from "./links";
import { readCard } from "./listing/card";
import { allCards, findGrids, type Grid } from "./listing/grids";
import { type Card, type Page, type Reading, surveyPage } from "./page";
import { isPrivatePage } from "./privacy";
import { readProduct } from "./product/product";
import { listingTask, productTask } from "./task";

const MAX_LIST_OFFERS = 500;
const ENOUGH_EVIDENCE = 3;

function readGrid(grid: Grid, page: Page): Card[] {
  const cards: Card[] = [];
  for (const element of allCards(grid).slice(0, MAX_LIST_OFFERS)) {
    const offer = readCard(element, page);
    if (offer) cards.push({ element, offer: { ...offer, position: cards.length + 1 } });
  }
  return cards;
}

/** Reads the offers on a page. It changes nothing, and reads nothing on a private page. */
export function readPage(document: Document, address: string): Reading {
  const url = webAddress(address);
  if (!url || !document.body || isPrivatePage(document, address)) return { kind: "none", cards: [] };
  const page = surveyPage(document, url);
  const grids = findGrids(page, true);
  const product = readProduct(
    page,
    new Set(grids.flatMap((grid) => grid.cards).filter((card) => !card.querySelector("h1"))),
  );
  if (product && productEvidence(page, product, grids[0]) >= ENOUGH_EVIDENCE) {
    return {
      kind: "product",
      task: productTask(document, url, product.card.offer.title),
      cards: [product.card],
    };
  }
  const grid = grids[0] ?? findGrids(page, false)[0];
  const cards = grid ? readGrid(grid, page) : [];
  return areGoods(page, cards)
    ? { kind: "listing", task: listingTask(document, url), cards }
    : { kind: "none", cards: [] };
}
