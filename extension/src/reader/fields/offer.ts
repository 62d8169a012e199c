import type { Offer } from "../../offer";
import { clip } from "../text";

const MAX_TITLE = 1000;
const MAX_REVIEWS = 1e12;

/** One offer from its parts, a later value replacing an earlier, within the server's limits. */
export function checkedOffer(offer: Offer, ...parts: Partial<Offer>[]): Offer {
  const entries = [offer, ...parts, { title: clip(offer.title, MAX_TITLE) }].flatMap(Object.entries);
  // One odd card must not cost a whole list.
  return Object.fromEntries(
    entries.filter(([name, value]) => value !== undefined && !(name === "reviews" && value > MAX_REVIEWS)),
  ) as Offer;
}
