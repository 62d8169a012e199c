/** The events by which the panel changes an errand. */

import { type Choice, type Draft, newId } from "../events";
import type { Offer } from "../offer";
import type { BundleOffer, Errand } from "./answers";

const RECENT = "recent";
export const MAX_TASKS = 20;

/** Changes an errand. Recent searches would lapse after a pause, so they are first saved as one. */
export function saving(errand: { goal: string }, fields: object = {}) {
  const saved = errand.goal !== RECENT;
  const goal = saved ? errand.goal : newId();
  const change: Draft = { type: "errand", goal, ...(saved ? {} : { tasks_from: RECENT }), ...fields };
  return { goal, change };
}

export function taskChange(errand: Errand, task: string, fields: object = {}): Draft {
  return { type: "task", goal: errand.goal, task, ...fields };
}

export function choice(goal: string, task: string, offer: Offer, action: "click" | "purchase"): Choice {
  const within = goal === RECENT ? {} : { goal };
  return { type: "choice", task, shown: [offer], chosen: [offer.id], action, ...within };
}

/** The events of "I bought this", and how to tell of them and take them back. */
export function purchase(errand: { goal: string }, task: string, offer: Offer) {
  const { goal, change } = saving(errand);
  const undo = (ids: string[]): Draft[] => [{ type: "removal", events: ids.slice(1) }];
  return [
    [change, choice(goal, task, offer, "purchase")] as Draft[],
    { text: "Marked as bought", undo },
  ] as const;
}

const OFFER_FIELDS = [
  ...["id", "title", "url", "shop", "image", "brand", "price", "list_price", "shipping", "currency"],
  ...["rating", "reviews", "auction", "available", "condition"],
];

/** The offer alone, without what the composer said of it. */
export function plainOffer(offer: BundleOffer): Offer {
  const known = Object.entries(offer).filter(
    ([field, value]) => OFFER_FIELDS.includes(field) && value != null,
  );
  return Object.fromEntries(known) as unknown as Offer;
}
