/** What the server's routes answer with. */

import type { Offer } from "../offer";
import type { Money } from "../ui/format";

export interface Reason {
  code: string;
  text: string;
  /** Below zero for what a bundle gives up. */
  weight: number;
}

export interface Pick {
  offer: Offer;
  reasons: Reason[];
}

export interface Sighting {
  offer: Offer;
  time: string;
}

/** Which model answered, and how many of the shopper's lists it rests on. */
export interface Basis {
  model: string;
  lists: number;
}

export interface Picks extends Basis {
  picks: Pick[];
  looked_at: Sighting[];
  left_out: { accessories: number; dismissed: number; sold_out: number };
}

export interface Standing {
  /** From 1. */
  place: number;
  of: number;
}

export interface Comparison extends Basis {
  task: string;
  reasons: Reason[];
  overall: Standing | null;
  price: Standing | null;
  rating: Standing | null;
  lowest: { price: number; currency: string | null; time: string } | null;
  alternatives: (Pick & { label: string; price_difference: number | null })[];
  /** Where a purchase of it would go. */
  errand: { goal: string; task: string; bought: boolean } | null;
}

export interface Task {
  name: string;
  /** The words by which its offers are found. */
  search: string;
  purchases: (Sighting & { list: string })[];
  pinned: string | null;
  swapped_out: string[];
}

export interface Errand {
  goal: string;
  name: string;
  saved: boolean;
  closed: boolean;
  budget: { amount: number; currency: string; left: number; approximate: boolean; uncounted: number } | null;
  tasks: Task[];
  suggestions: string[];
  /** The body for /v1/compose, or null when no task is open. */
  composition: object | null;
}

export interface Errands {
  /** The one last worked on comes first. */
  errands: Errand[];
  /** The goal into which the page's search falls. */
  current: string | null;
}

export interface BundleOffer extends Offer {
  task: string;
  pinned: boolean;
  seen: string | null;
  reasons: Reason[];
}

export interface Bundle {
  offers: BundleOffer[];
  total: number | null;
  approximate: boolean;
  unknown_shipping: number;
  shops: number;
  label: string;
  reasons: Reason[];
}

export interface Composition {
  bundles: Bundle[];
  currency: string | null;
  notes: string[];
  unfilled: { task: string; code: string; text: string }[];
}

export interface OverBudget {
  cheapest?: Money;
}
