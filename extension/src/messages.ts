/** Every message that passes between the extension's parts. The worker takes each from one kind of sender. */

import type { Action, Draft } from "./events";
import { Failure, type FailureCode } from "./failure";
import type { Offer } from "./offer";

/** What a tab shows now. */
export interface Page {
  kind: "listing" | "product";
  shop: string;
  list: string;
  /** On a product page, the task of the list it came from, else its category or title. */
  task: string;
  /** Every offer read, whether or not it came into view. A product page has one. */
  offers: Offer[];
  /** On a product page, the list on which it was shown lately. */
  from?: string;
  /** The address of this shop's search, with `{q}` for the URL-encoded words. */
  search?: string;
}

export type Place = { kind: "zone" } | { kind: "label"; label: string } | { kind: "cell"; cell: string };

export interface Status {
  consented: boolean;
  pairing?: { server: string; shopper: string };
  /** Why the server cannot be used, as of the last try. Absent when all is well. */
  trouble?: { code: FailureCode; message: string };
  paused: boolean;
  shops: string[];
  placeKind: Place["kind"];
  /** What events carry as `place`. */
  place: string;
  /** Events in the outbox. */
  waiting: number;
  /** Events given up since the shopper was last told: by a full outbox, or as refused by the server. */
  lost: { views: number; choices: number; refused: number; reason?: string };
}

export interface Call {
  method: "GET" | "POST" | "PUT" | "DELETE";
  /** Starts with "/v1/". */
  path: string;
  body?: object;
  /** Adds `time` and `place` to the body. */
  here?: boolean;
}

export interface Recorded {
  /** The events' ids, by which a removal takes them back. */
  ids: string[];
  /** False while they wait in the outbox. */
  applied: boolean;
}

/** The panel's frame, in CSS pixels. It never outgrows the window. */
export interface FrameBox {
  width: number;
  height: number;
  /** Its distance from the window's right edge. */
  right: number;
  anchor: "top" | "middle" | "bottom";
}

/** From the panel and from the extension's own pages. */
export interface SharedRequests {
  status(): Status;
  /** Answers with the body: parsed if it is JSON, else text. */
  call(call: Call): unknown;
  /** Resolves once the events are applied, or have to wait. A choice gets `place` and `source: "panel"`. */
  record(...drafts: Draft[]): Recorded;
  setting(name: string): unknown;
  setSetting(name: string, value: unknown): void;
  /** Tries the server now. */
  reconnect(): Status;
  /** Opens http(s) links in new tabs. */
  open(links: string[], options?: { background: boolean }): void;
  openPage(name: "shopper" | "welcome"): void;
}

/** From a panel that a content script mounted. */
export interface PanelRequests {
  page(): Page | null;
  /** Records an action on an offer of the page's list, with the offers that came into view. */
  choose(offerId: string, action: Action): Recorded;
  /** Scrolls to the offer's card and marks it. False if the card is gone. */
  show(offerId: string): boolean;
  resize(box: FrameBox): void;
}

/** From the popup, the welcome page and the shopper's page. */
export interface SettingsRequests {
  consent(): void;
  pair(server: string, code: string): void;
  /** Forgets the server and all that waits for it. */
  unpair(): void;
  /** Erases the shopper on the server, then all that this browser holds. */
  erase(): void;
  setPlace(place: Place): void;
  setPaused(paused: boolean): void;
  /** Takes effect once the browser has granted the shop's permission. */
  enableShop(shop: string): void;
  disableShop(shop: string): void;
  acknowledgeLost(): void;
}

/** A list as a content script holds it. */
export interface Listed {
  kind: Page["kind"];
  list: string;
  task?: string;
  offers: Offer[];
  /** The ids of those that came into view. */
  seen: string[];
}

/** "maybe" is a press that may open the offer, as a right click does. It counts if the offer's page loads. */
export type Gesture = "click" | "cart" | "maybe";

/** From a content script. No answer holds more than what that script's own shop showed. */
export interface ContentRequests {
  /** Fails unless this page may be read. */
  hello(): void;
  changed(): void;
  view(listed: Listed): void;
  act(listed: Listed, offerId: string, gesture: Gesture): void;
}

/** From the worker to a content script. */
export interface TabRequests {
  owns(pass: string): boolean;
  listed(): (Listed & { search?: string }) | null;
  show(offerId: string): boolean;
  resize(box: FrameBox): void;
  focusPanel(): void;
  stop(): void;
}

/** From the worker to all the extension's pages. It carries no data, since any frame may hear it. */
export interface Notice {
  topic: "status" | "applied" | "settings" | "page" | "toggle";
  /** Set when it concerns one tab's panel only. */
  pass?: string;
}

export interface Request {
  name: string;
  args: unknown[];
  /** A panel's proof that it was mounted by the content script of its tab. */
  pass?: string;
}

export type Answer = { value: unknown } | { failure: Pick<Failure, "code" | "message" | "problem"> };

type Signatures<Requests> = { [Name in keyof Requests]: (...args: never[]) => unknown };

/** Makes a typed function that sends any of `Requests` by name, and throws the other side's failure. */
export function asker<Requests extends Signatures<Requests>>(send: (request: Request) => Promise<Answer>) {
  return async <Name extends keyof Requests & string>(name: Name, ...args: Parameters<Requests[Name]>) => {
    const answer = await send({ name, args });
    if ("failure" in answer) {
      throw new Failure(answer.failure.code, answer.failure.message, answer.failure.problem);
    }
    return answer.value as ReturnType<Requests[Name]>;
  };
}
