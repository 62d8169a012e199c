import type { Grid } from "../listing/grids";
import { marketplaceAt } from "../marketplaces";
import type { Card, Page } from "../page";
import { EDITORIAL_TYPE, hasCart, hasToolbar, hasType, PRODUCT_PATH } from "../signs";
import { isGeneric, searchWords } from "../task";
import { readProduct } from "./product";

const LISTING_PATH =
  /\/(search|s|sch|c|b|cat|collections|(product-)?[ck]ategor\w+|browse|brands?|recherche|suche)(\/|$)/i;
const INFORMATION_PATH =
  /\/(pages|help|faq|blogs?|news|policies|about|pricing|support|shipping|delivery|returns)(\/|\.|$)/i;
const ENOUGH_EVIDENCE = 3;

function total(signs: [holds: unknown, weight: number][]): number {
  return signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0);
}

function addressEvidence(url: URL): number {
  if (marketplaceAt(url.hostname)?.product.test(url.pathname)) return Infinity;
  if (PRODUCT_PATH.test(url.pathname + url.search)) return 1.5;
  return total([
    [INFORMATION_PATH.test(url.pathname), -3],
    [LISTING_PATH.test(url.pathname), -1.5],
    [searchWords(url), -3],
    [url.href === `${url.origin}/`, -2],
  ]);
}

/** The page's one product, if it is about one: categories carry product markup too, and product pages grids. */
export function asProductPage(page: Page, grids: Grid[]): Card | undefined {
  const main = grids[0]?.prominence === 1 ? grids[0] : undefined;
  const mainCards = main?.cards.length ?? 0;
  const evidence =
    addressEvidence(page.url) +
    total([
      [hasType(page, /^og:(og:)?product(\.item)?$/), 1.5],
      [hasType(page, /^(collectionpage|searchresultspage|og:product.group)/), -1.5],
      [mainCards >= 8, -1],
      [main && hasToolbar(page, main), -2],
    ]);
  const isPlainlyListing = main && evidence <= -3 && page.structured.products.length !== 1;
  const product = isPlainlyListing ? undefined : readProduct(page, grids);
  if (!product) return undefined;
  const { card, isDeclared, hasBuyButton, priceScore, isPastGrid } = product;
  const more = total([
    [isDeclared, 2.5],
    [hasBuyButton, 2],
    [priceScore > 0, mainCards < 4 ? 2.25 : 1.5],
    [priceScore > 0 && hasCart(page), 0.75],
    [priceScore > 2, 1.5],
    [priceScore > 4, 1],
    [isPastGrid && mainCards >= 4, -4],
    [!card.offer.image && !isDeclared && !hasBuyButton, -1.5],
    [isGeneric(card.offer.title), -5],
    [!hasBuyButton && hasType(page, EDITORIAL_TYPE), -5],
    [!hasBuyButton && hasType(page, /^og:article/), -1],
  ]);
  return evidence + more >= ENOUGH_EVIDENCE ? card : undefined;
}
