import type { Offer } from "../../offer";
import { clip } from "../text";

const MAX_TITLE = 1000;
const MAX_LABEL = 300;
const MAX_NUMBER = 1e12;

/** Keeps an offer within the server's limits, so that one odd card cannot cost a whole list. */
export function checkedOffer(offer: Offer): Offer {
  const within = (value: number | undefined, least = 0, most = MAX_NUMBER): number | undefined =>
    value !== undefined && value >= least && value <= most ? value : undefined;
  const checked: Offer = {
    ...offer,
    title: clip(offer.title, MAX_TITLE),
    brand: clip(offer.brand ?? "", MAX_LABEL) || undefined,
    price: within(offer.price),
    // Under one star is a misread scale: no shop lets a reviewer give less.
    rating: within(offer.rating, 1, 5),
    reviews: within(offer.reviews),
  };
  return Object.fromEntries(Object.entries(checked).filter(([, value]) => value !== undefined)) as Offer;
}
