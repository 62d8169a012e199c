import type { Offer } from "../../offer";
import type { Card, Page } from "../page";
import { isNamedPrice } from "../prices/roles";
import { EDITORIAL_TYPE, hasCart, hasToolbar, hasType, PRODUCT_PATH } from "../signs";
import { joinRuns, shownRuns } from "../text";
import type { Grid } from "./grids";

const HOMES_OR_STAYS =
  /\d ?(beds?|bds?|bedrooms?)\b.{0,12}\d ?(baths?|ba|bathrooms?)\b|\d ?(per|a|\/) ?(night|hour)\b/i;
const CART_LINE =
  /^(remove|delete|entfernen|löschen|supprimer|eliminar|rimuovi|verwijder(en)?|usuń|удалить|削除)( item)?$/i;

/** "shop" for both eu.shop.com and www.shop.co.uk. */
function siteName(host = ""): string | undefined {
  return /([^.]*?)(\.(com?|org|net|ne))?\.\w+$/.exec(host)?.[1];
}

/** Whether cards are a shop's own goods, rather than headlines, posts, homes, adverts or a cart's lines. */
export function isListing(page: Page, grid: Grid, cards: Card[]): boolean {
  const offers = cards.map((card) => card.offer);
  const share = (test: (offer: Offer) => unknown): number => offers.filter(test).length / offers.length;
  const priced = share((offer) => offer.price);
  const samples = cards.slice(0, 3).map(({ element }) => shownRuns(element));
  const doubts = [
    hasType(page, EDITORIAL_TYPE),
    grid.prominence < 1,
    !grid.rows[0].hasPhotos,
    priced < 0.8,
  ].filter(Boolean);
  const shopSigns = (): boolean[] => [
    hasCart(page),
    hasToolbar(page, grid),
    page.priced.some(({ parent }) => grid.cards[0].contains(parent) && isNamedPrice(parent)),
    share((offer) => PRODUCT_PATH.test(`${offer.url}`)) > 0.5,
  ];
  return (
    grid.prominence >= 0.1 &&
    priced >= 0.3 &&
    // Links that we cannot tell apart would make one product of many.
    new Set(offers.map((offer) => offer.id)).size > Math.max(1, offers.length / 10) &&
    share(({ id, shop }) => siteName(shop) === siteName(page.url.hostname) && !/\/acl(ic)?k/.test(id)) >=
      0.5 &&
    !samples.every((runs) => HOMES_OR_STAYS.test(joinRuns(runs))) &&
    !samples.every((runs) => runs.some(({ text }) => CART_LINE.test(text))) &&
    (!doubts.length || shopSigns().filter(Boolean).length >= doubts.length)
  );
}
