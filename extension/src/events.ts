import type { Offer } from "./offer";

export type Action = "click" | "cart" | "purchase" | "dismiss";

/** A list as it was shown. With nothing `chosen` it is a view. */
export interface Choice {
  type: "choice";
  task: string;
  shown: Offer[];
  chosen?: string[];
  action?: Action;
  list?: string;
  goal?: string;
  place?: string;
  source?: "page" | "panel";
}

/** Anything else that a shopper decides. The server defines the fields of each type. */
export interface Decision {
  type: "profile" | "preference" | "rates" | "removal" | "errand" | "task";
  [field: string]: unknown;
}

/** An event before the worker gives it an id and a time. */
export type Draft = Choice | Decision;
export type ShopperEvent = Draft & { id: string; time: string };

/** 128 random bits. `crypto.randomUUID` is missing on plain HTTP pages. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** RFC 3339 with this device's UTC offset, from which the server takes the shopper's day and hour. */
export function localTime(moment = new Date()): string {
  const east = -moment.getTimezoneOffset();
  const clock = new Date(moment.getTime() + east * 60_000).toISOString().slice(0, -1);
  const offset = new Date(Math.abs(east) * 60_000).toISOString().slice(11, 16);
  return `${clock}${east < 0 ? "-" : "+"}${offset}`;
}
