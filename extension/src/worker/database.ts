/** All that the extension stores. It is in IndexedDB because content scripts can read `chrome.storage`. */

import { type DBSchema, openDB } from "idb";
import type { Place, Status } from "../messages";
import type { Offer } from "../offer";

export interface Pairing {
  server: string;
  shopper: string;
  token: string;
}

export interface State {
  consented: boolean;
  pairing?: Pairing;
  trouble?: Status["trouble"];
  /** Set while deliveries fail. `due` is in milliseconds since the epoch. */
  retry?: { failures: number; due: number };
  paused: boolean;
  shops: string[];
  /** The shop whose permission the browser is asking for. */
  askedShop?: string;
  place: Place;
  outboxBytes: number;
  lost: Status["lost"];
}

export const INITIAL: State = {
  consented: false,
  paused: false,
  shops: [],
  place: { kind: "zone" },
  outboxBytes: 0,
  lost: { views: 0, choices: 0, refused: 0 },
};

export interface Waiting {
  kind: "view" | "choice" | "decision";
  json: Uint8Array<ArrayBuffer>;
}

/** A list that was lately on a page. */
export interface TrailList {
  id: string;
  /** The ids that content scripts gave it: one for each time its page was loaded. */
  aliases: string[];
  shop: string;
  kind: "listing" | "product";
  task: string;
  /** The ids of its first offers, by which it is known again. */
  opening: string[];
  shown: Offer[];
  /** What was done to its offers. "maybe" is not yet known to be a click. */
  done: { offer: string; gesture: "click" | "cart" | "maybe" }[];
  removed?: boolean;
  touched: number;
}

interface Schema extends DBSchema {
  state: { key: "state"; value: State };
  settings: { key: string; value: unknown };
  outbox: { key: number; value: Waiting; indexes: { kind: Waiting["kind"] } };
  trail: { key: string; value: TrailList; indexes: { shop: string; touched: number } };
}

// Every later release must open this: add a version with its own upgrade step, and change none.
export const database = openDB<Schema>("cartwise", 1, {
  upgrade(stores) {
    stores.createObjectStore("state");
    stores.createObjectStore("settings");
    stores.createObjectStore("outbox", { autoIncrement: true }).createIndex("kind", "kind");
    const trail = stores.createObjectStore("trail", { keyPath: "id" });
    trail.createIndex("shop", "shop");
    trail.createIndex("touched", "touched");
  },
});

/** Fires "change" whenever the state was written. */
export const stateChanges = new EventTarget();

export const withDefaults = (stored: State | undefined): State => ({ ...INITIAL, ...stored });

export async function readState(): Promise<State> {
  return withDefaults(await (await database).get("state", "state"));
}

export async function writeState(change: Partial<State>): Promise<void> {
  const { store, done } = (await database).transaction("state", "readwrite");
  await store.put({ ...withDefaults(await store.get("state")), ...change }, "state");
  await done;
  stateChanges.dispatchEvent(new Event("change"));
}
