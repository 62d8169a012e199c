import type { Grid } from "./listing/grids";
import { marketplaceAt } from "./marketplaces";
import type { Card, Page } from "./page";
import type { Product } from "./product/product";
import { searchWords } from "./task";

const PRODUCT_PATH =
  /\/(dp|p|pd|ip|itm|items?|prod|products?|produkte?|produits?|productos?|produto|prodotto|goods|listing|deal|product-detail)\/[^/]|[-_/,]p-?\d{4}|[?&](pid|product_?id|id_product)=/i;
const LISTING_PATH =
  /\/(search|s|sch|c|b|cat|collections|categor\w+|kategorie|product-category|browse|brands?|recherche|suche)(\/|$)/i;
const EDITORIAL_TYPE =
  /article|blogposting|recipe|qapage|discussionforumposting|jobposting|realestate|residence|^(house|apartment|hotel)$/;
const NOT_GOODS =
  /\b\d+ ?(beds?|bds?|bedrooms?)\b.*\b(baths?|ba|bathrooms?)\b|\b(per|a|\/) ?(night|hour|year)\b/i;

export function isKnownProductAddress({ hostname, href }: URL): boolean {
  return marketplaceAt(hostname)?.product.test(href) ?? false;
}

function hasType({ structured }: Page, wanted: RegExp): boolean {
  return [...structured.types].some((type) => wanted.test(type));
}

/** No one sign is safe: categories carry product markup, and product pages carry grids. */
export function productEvidence(page: Page, product: Product, grid: Grid | undefined): number {
  const { url } = page;
  const hasProductPath = PRODUCT_PATH.test(url.pathname + url.search);
  const signs: [boolean, number][] = [
    [isKnownProductAddress(url), 10],
    [product.isDeclared, 2.5],
    [hasType(page, /^og:(og:)?product(\.item)?$/), 1.5],
    [hasProductPath, 1.5],
    [product.hasBuyButton, 1.5],
    [product.priceScore > 0, 1.5],
    [product.priceScore > 2.5, 1.5],
    [!hasProductPath && LISTING_PATH.test(url.pathname), -1.5],
    [!hasProductPath && searchWords(url) !== undefined, -3],
    [url.pathname === "/" && !url.search, -2],
    [hasType(page, /^(collectionpage|searchresultspage|itemlist|offercatalog)$/), -1],
    [!product.hasBuyButton && !product.isDeclared && hasType(page, EDITORIAL_TYPE), -2],
    [grid !== undefined && grid.prominence === 1 && grid.cards.length >= 8, -1],
  ];
  return signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0);
}

/** Whether cards are a shop's own goods, rather than headlines, homes or links to other shops. */
export function areGoods(page: Page, cards: Card[]): boolean {
  const name = (host: string): string | undefined =>
    host
      .replace(/(\.(com?|org|net|ne))?\.[a-z]+$/, "")
      .split(".")
      .pop();
  const share = (test: (card: Card) => boolean): number => cards.filter(test).length / cards.length;
  return (
    cards.length > 1 &&
    share(({ offer }) => offer.price !== undefined) >= 0.4 &&
    share(({ offer }) => name(offer.shop ?? "") === name(page.url.hostname)) >= 0.5 &&
    !cards.slice(0, 3).every(({ element }) => NOT_GOODS.test(element.textContent))
  );
}
