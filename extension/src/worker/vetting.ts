/** A content script runs in a shop's process, so what it says is cut down to what may leave the browser. */

import { shopOf, webAddress } from "../addresses";
import type { Gesture, Listed } from "../messages";
import type { Offer } from "../offer";
import { shopAt } from "../reader/links";

export const MAX_LIST_OFFERS = 500;
const MAX_TEXT = 1000;
const MAX_LINK = 2000;

const text = (value: unknown, length = MAX_TEXT) =>
  (typeof value === "string" && value.trim().slice(0, length)) || undefined;
const matching = <Text extends string>(value: Text | undefined, pattern: RegExp) =>
  typeof value === "string" && pattern.test(value) ? value : undefined;
const upTo = (value: unknown, most: number) =>
  typeof value === "number" && value >= 0 && value <= most ? value : undefined;
const flag = (value: unknown) => (typeof value === "boolean" ? value : undefined);

function link(value: unknown): string | undefined {
  const href = webAddress(value)?.href;
  return href && href.length <= MAX_LINK ? href : undefined;
}

/** An id under the shop's own name, so that no page can speak for another shop's offer. */
export function ownId(shop: string, id: string): string {
  return (id.split(/[/?#]/, 1)[0] === shop ? id : `${shop}/${id}`).slice(0, MAX_TEXT);
}

function vetOffer(shop: string, offer: Offer): Offer[] {
  const [id, title] = [text(offer.id), text(offer.title)];
  if (!id || !title) return [];
  return [
    {
      id: ownId(shop, id),
      title,
      shop,
      url: link(offer.url),
      image: link(offer.image),
      brand: text(offer.brand, 300),
      price: upTo(offer.price, 1e12),
      list_price: upTo(offer.list_price, 1e12),
      shipping: upTo(offer.shipping, 1e12),
      currency: matching(offer.currency, /^[A-Z]{3}$/),
      rating: upTo(offer.rating, 5),
      reviews: upTo(offer.reviews, 1e12),
      position: Math.round(upTo(offer.position, 1e6) ?? 0) || undefined,
      sponsored: flag(offer.sponsored),
      auction: flag(offer.auction),
      available: flag(offer.available),
      condition: matching(offer.condition, /^(new|used|refurbished)$/),
    },
  ];
}

export function vetListed(shop: string, listed: Listed): Listed {
  const vetAll = (offers: Offer[]) =>
    offers.slice(-MAX_LIST_OFFERS).flatMap((offer) => vetOffer(shop, offer));
  return {
    kind: listed.kind === "product" ? "product" : "listing",
    list: text(listed.list, 64) ?? "",
    task: text(listed.task),
    offers: vetAll(listed.offers),
    seen: vetAll(listed.seen),
  };
}

export function vetSearch(shop: string, search: string | undefined): string | undefined {
  return shopAt(shopOf(search) ?? "") === shop ? search : undefined;
}

export function vetGesture(gesture: Gesture): Gesture {
  return gesture === "click" || gesture === "cart" ? gesture : "maybe";
}
