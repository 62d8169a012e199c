import type { Grid } from "./listing/grids";
import { marketplaceAt } from "./marketplaces";
import { type Card, type Page, placeOf } from "./page";
import { isNamedPrice } from "./prices/roles";
import { readProduct } from "./product/product";
import { isGeneric, searchWords } from "./task";
import { joinRuns, shownRuns } from "./text";

const PRODUCT_PATH =
  /\/(dp|p|pd|ip|itm|items?|prod|products?|produkte?|produits?|productos?|produto|prodotto|goods|listing|deal|product-detail)\/[^/]|[-_/,]p-?\d{4}|[?&](pid|products?_?id|id_product)=/i;
const LISTING_PATH =
  /\/(search|s|sch|c|b|cat|collections|categor\w+|kategorie|product-category|browse|brands?|recherche|suche)(\/|$)/i;
const INFORMATION_PATH =
  /\/(pages|help|faq|blogs?|news|policies|about|pricing|support|shipping|delivery|returns)(\/|\.|$)/i;
const EDITORIAL_TYPE =
  /^\w*article|posting|recipe|qapage|^review|realestate|residence|^(house|apartment|hotel)$/;
const CART = /cart|basket|checkout|warenkorb|panier|carr(ito|ello|inho)|koszyk|kosik|winkelwagen/i;
const SORTING =
  /^(sort|order by|sortier|trier|ordenar|ordina|sorteer|sorter|сортир|並[びべ]替|排序|정렬)|^\d+ (results|products|items|produits|artikel)/i;
const TOOLBAR_RUNS = 40;
const HOMES_OR_STAYS =
  /\d ?(beds?|bds?|bedrooms?)\b.{0,12}\d ?(baths?|ba|bathrooms?)\b|\d ?(per|a|\/) ?(night|hour|year)\b/i;
const CART_LINE =
  /^(remove|delete|entfernen|löschen|supprimer|eliminar|rimuovi|verwijder(en)?|usuń|удалить|削除)( item)?$/i;
const ENOUGH_EVIDENCE = 3;

type Sign = [holds: unknown, weight: number];

function hasType({ structured }: Page, wanted: RegExp): boolean {
  return [...structured.types].some((type) => wanted.test(type));
}

function hasCart({ document }: Page): boolean {
  const controls = [...document.querySelectorAll("a,button")];
  return controls.some((control) =>
    CART.test(`${control.getAttribute("href")} ${control.className} ${control.id}`),
  );
}

/** Whether a sort menu or a count of results stands just above the grid. */
function hasToolbar(page: Page, { cards: [first] }: Grid): boolean {
  const start = first ? placeOf(first, page) : 0;
  return page.runs.slice(Math.max(start - TOOLBAR_RUNS, 0), start).some((run) => SORTING.test(run.text));
}

function total(signs: Sign[]): number {
  return signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), 0);
}

/** How much a page's address, markup and main grid speak for its being one product's. */
function pageEvidence(page: Page, grid: Grid | undefined): number {
  const { url } = page;
  const hasProductPath = PRODUCT_PATH.test(url.pathname + url.search);
  const mainCards = grid?.prominence === 1 ? grid.cards.length : 0;
  return total([
    [marketplaceAt(url.hostname)?.product.test(url.pathname), 20],
    [hasProductPath, 1.5],
    [hasType(page, /^og:(og:)?product(\.item)?$/), 1.5],
    [!hasProductPath && INFORMATION_PATH.test(url.pathname), -3],
    [!hasProductPath && LISTING_PATH.test(url.pathname), -1.5],
    [!hasProductPath && searchWords(url), -3],
    [url.pathname === "/" && !url.search && !url.hash, -2],
    [hasType(page, /^(collectionpage|searchresultspage|offercatalog|og:product.group)$/), -1.5],
    [mainCards >= 8, -1],
    [grid && mainCards && hasToolbar(page, grid), -2],
  ]);
}

/** The page's one product, if it is about one. No one sign is safe: categories carry product markup, and product pages carry grids. */
export function asProductPage(page: Page, grids: Grid[]): Card | undefined {
  const [grid] = grids;
  const evidence = pageEvidence(page, grid);
  const isPlainlyListing = evidence <= -3 && grid?.prominence === 1 && !page.structured.types.has("product");
  const product = isPlainlyListing ? undefined : readProduct(page, grids);
  if (!product) return undefined;
  const { card, isDeclared, hasBuyButton, priceScore } = product;
  const more = total([
    [isDeclared, 2.5],
    [hasBuyButton, 2],
    [priceScore > 0, 1.5],
    [priceScore > 2, 1.5],
    [priceScore > 0 && hasCart(page), 0.75],
    [priceScore > 0 && !(grid?.prominence === 1 && grid.cards.length > 3), 0.75],
    [isGeneric(card.offer.title), -5],
    [!hasBuyButton && hasType(page, EDITORIAL_TYPE), -4],
    [!hasBuyButton && hasType(page, /^og:article/), -1],
  ]);
  return evidence + more >= ENOUGH_EVIDENCE ? card : undefined;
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
