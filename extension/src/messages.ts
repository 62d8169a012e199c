/** Every message that passes between the extension's parts. The worker takes each from one kind of sender. */

import type { Action, Draft } from "./events";
import { asFailure, Failure, type FailureCode } from "./failure";
import type { Offer } from "./offer";

/** What a tab shows now. */
export interface Page {
  kind: "listing" | "product";
  shop: string;
  list: string;
  /** Failing search words or a category, the shop. On a product page, that of its list, else the title. */
  task: string;
  /** Every offer read, whether or not it came into view. A product page has one. */
  offers: Offer[];
  /** On a product page, the list from which it was opened. */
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
  /** For each link, the kept copy of its picture as a data: address. */
  keptPictures(links: string[]): (string | null)[];
  keepPicture(link: string, copy: string): void;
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
  /** Those that came into view, some of which may have left the page since. */
  seen: Offer[];
}

/** "maybe" is a press that may open the offer, as a right click does. It counts if the offer's page loads. */
export type Gesture = "click" | "cart" | "maybe";

/** A press, as left in `storage.local`. The numbers are places among the offers of a reading. */
export interface Slip {
  reading: string;
  offer: number;
  seen: number[];
  gesture: Gesture;
}

/** From a content script. No answer holds more than what that script's own shop showed. */
export interface ContentRequests {
  /** Fails unless this page may be read. */
  hello(): void;
  /** Has the panel ask for the page again. */
  changed(): void;
  /** Gives the worker what slips will point into. */
  read(reading: string, listed: Listed): void;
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

/** From the worker to the extension's pages and panels, which then ask for what they need. */
export interface Notice {
  topic: "status" | "applied" | "settings" | "page" | "toggle";
  /** That of the panel it is for, or empty if it is for the pages. */
  pass: string;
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

/** The receiving side of `Requests`. Each handler first gets what is known of the sender. */
export type Handlers<Requests extends Signatures<Requests>, Sender> = {
  [Name in keyof Requests]: (
    sender: Sender,
    ...args: Parameters<Requests[Name]>
  ) => ReturnType<Requests[Name]> | Promise<ReturnType<Requests[Name]>>;
};

export function handle<Sender>(
  handlers: Record<string, (sender: Sender, ...args: never[]) => unknown>,
  sender: Sender,
  { name, args }: Request,
): unknown {
  const handler = Object.hasOwn(handlers, name) ? handlers[name] : undefined;
  if (!handler) throw new Failure("forbidden", `This part of the extension may not ask for "${name}".`);
  return handler(sender, ...(args as never[]));
}

/** Makes a listener for `runtime.onMessage` that answers with the result of `respond`, or with its failure. */
export function answering(respond: (request: Request, sender: chrome.runtime.MessageSender) => unknown) {
  return (request: Request, sender: chrome.runtime.MessageSender, reply: (answer: Answer) => void) => {
    (async () => respond(request, sender))().then(
      (value) => reply({ value }),
      (error) => {
        const { code, message, problem } = asFailure(error);
        reply({ failure: { code, message, problem } });
      },
    );
    // The answer comes later.
    return true;
  };
}
