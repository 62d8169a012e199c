import type { Grid } from "./listing/grids";
import { marketplaceAt } from "./marketplaces";
import type { Card, Page } from "./page";
import { isNamedPrice } from "./prices/roles";
import type { Product } from "./product/product";
import { searchWords } from "./task";
import { joinRuns, shownRuns } from "./text";

const PRODUCT_PATH =
  /\/(dp|p|pd|ip|itm|items?|prod|products?|produkte?|produits?|productos?|produto|prodotto|goods|listing|deal|product-detail)\/[^/]|[-_/,]p-?\d{4}|[?&](pid|products?_?id|id_product)=/i;
const LISTING_PATH =
  /\/(search|s|sch|c|b|cat|collections|categor\w+|kategorie|product-category|browse|brands?|recherche|suche)(\/|$)/i;
const EDITORIAL_TYPE =
  /^\w*article|posting|recipe|qapage|^review|realestate|residence|^(house|apartment|hotel)$/;
const CART = ["cart", "basket", "checkout", "warenkorb", "panier", "carr", "kos", "winkel"].map(
  (word) => `a[href*="${word}" i]`,
);
const SORTING =
  /^(sort|order by|sortier|trier|ordenar|ordina|sorteer|sorter|сортир|並[びべ]替|排序|정렬)|^\d+ (results|products|items|produits|artikel)/i;
const TOOLBAR_RUNS = 40;
const HOMES_OR_STAYS =
  /\d ?(beds?|bds?|bedrooms?)\b.{0,12}\d ?(baths?|ba|bathrooms?)\b|\d ?(per|a|\/) ?(night|hour|year)\b/i;
const CART_LINE =
  /^(remove|delete|entfernen|löschen|supprimer|eliminar|rimuovi|verwijder(en)?|usuń|удалить|削除)( item)?$/i;
const ENOUGH_EVIDENCE = 3;

function hasType({ structured }: Page, wanted: RegExp): boolean {
  return [...structured.types].some((type) => wanted.test(type));
}

function hasCart({ document }: Page): boolean {
  return document.querySelector(`${CART},[class*="cart" i],[id*="cart" i]`) !== null;
}

/** Whether a sort menu or a count of results stands just above the grid. */
function hasToolbar({ runs }: Page, { cards: [first] }: Grid): boolean {
  const start = runs.findIndex((run) => first?.contains(run.parent));
  return runs.slice(Math.max(start - TOOLBAR_RUNS, 0), start).some((run) => SORTING.test(run.text));
}

/** No one sign is safe: categories carry product markup, and product pages carry grids. */
export function isProductPage(page: Page, product: Product, grid: Grid | undefined): boolean {
  const { url } = page;
  if (marketplaceAt(url.hostname)?.product.test(url.pathname)) return true;
  const hasProductPath = PRODUCT_PATH.test(url.pathname + url.search);
  const mainCards = grid?.prominence === 1 ? grid.cards.length : 0;
  const signs: [holds: boolean, weight: number][] = [
    [product.isDeclared, 2.5],
    [hasType(page, /^og:(og:)?product(\.item)?$/), 1.5],
    [hasProductPath, 1.5],
    [product.hasBuyButton, 1.5],
    [product.priceScore > 0, 1.5],
    [product.priceScore > 2, 1.5],
    [product.priceScore > 0 && hasCart(page), 1],
    [!hasProductPath && LISTING_PATH.test(url.pathname), -1.5],
    [!hasProductPath && searchWords(url) !== undefined, -3],
    [url.pathname === "/" && !url.search && !url.hash, -2],
    [hasType(page, /^(collectionpage|searchresultspage|offercatalog|og:product.group)$/), -1.5],
    [!product.hasBuyButton && hasType(page, EDITORIAL_TYPE), -4],
    [!product.hasBuyButton && hasType(page, /^og:article/), -1],
    [mainCards >= 8, -1.5],
    [grid !== undefined && mainCards > 0 && hasToolbar(page, grid), -2],
  ];
  return signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0) >= ENOUGH_EVIDENCE;
}

function siteName(host = ""): string | undefined {
  return host
    .replace(/(\.(com?|org|net|ne))?\.[a-z]+$/, "")
    .split(".")
    .pop();
}

/** Whether cards are a shop's own goods, rather than headlines, posts, homes, adverts or a cart's lines. */
export function isListing(page: Page, grid: Grid, cards: Card[]): boolean {
  const share = (test: (card: Card) => boolean): number => cards.filter(test).length / cards.length;
  const samples = cards.slice(0, 3).map(({ element }) => shownRuns(element));
  const hasPriceMarkup = page.priced.some(
    ({ parent }) => grid.cards[0]?.contains(parent) && isNamedPrice(parent),
  );
  const shopSigns = [
    hasCart(page),
    hasPriceMarkup,
    hasToolbar(page, grid),
    share(({ offer }) => PRODUCT_PATH.test(offer.url ?? "")) > 0.5,
  ];
  const doubts = [
    hasType(page, EDITORIAL_TYPE),
    grid.prominence < 1,
    !grid.rows[0].hasPhotos,
    share(({ offer }) => offer.price !== undefined) < 0.8,
  ];
  return (
    grid.prominence >= 0.1 &&
    shopSigns.filter(Boolean).length >= doubts.filter(Boolean).length &&
    new Set(cards.map(({ offer }) => offer.id)).size > Math.max(1, cards.length / 10) &&
    share(({ offer }) => offer.price !== undefined) >= 0.3 &&
    share(
      ({ offer }) => siteName(offer.shop) === siteName(page.url.hostname) && !/\/acl(ic)?k/.test(offer.id),
    ) >= 0.5 &&
    !samples.every((runs) => HOMES_OR_STAYS.test(joinRuns(runs))) &&
    !samples.every((runs) => runs.some(({ text }) => CART_LINE.test(text)))
  );
}
