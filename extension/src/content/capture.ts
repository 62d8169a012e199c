/** Reads one page and reports what the shopper does on it, until `signal` aborts. */

import { newId } from "../events";
import {
  answering,
  type ContentRequests,
  type Handlers,
  handle,
  type Listed,
  type Slip,
  type TabRequests,
} from "../messages";
import { isPrivatePage, type Reading, readPage, readPageInSlices } from "../reader";
import { watchChanges } from "./changes";
import { PanelFrame } from "./frame";
import { mayPick, meaningOf, type Press, watchPresses } from "./gestures";
import { ShownList } from "./list";
import { mark } from "./mark";
import { searchAddress } from "./search";

export type Tell = <Name extends keyof ContentRequests>(
  name: Name,
  ...args: Parameters<ContentRequests[Name]>
) => void;

export function capture(tell: Tell, signal: AbortSignal, stop: () => void): void {
  const frame = new PanelFrame(signal);
  let list: ShownList | undefined;
  let lastRead = "";
  let readingId = "";
  let panelHas = "";

  let readAt = "";
  let readings = 0;

  async function read(): Promise<boolean> {
    const [turn, address] = [++readings, location.href];
    // The panel takes longer to load than the page to read, so it starts first.
    if (turn === 1 && document.body && !isPrivatePage(document, address)) frame.mount();
    const reading = await readPageInSlices(document, address);
    return turn === readings && !signal.aborted && take(reading, address);
  }

  /** A press cannot wait for a reading in slices: by then its page may be gone. */
  function readNow(): void {
    readings++;
    take(readPage(document, location.href), location.href);
  }

  /** Says whether the reading holds news. */
  function take(reading: Reading, address: string): boolean {
    readAt = address;
    const isSame = list?.goesOnWith(reading) ?? reading.kind === "none";
    if (!isSame) {
      list?.end();
      const onView = (listed: Listed) => signal.aborted || tell("view", listed);
      list = reading.kind === "none" ? undefined : new ShownList(reading.kind, reading.task, onView);
    }
    list?.update(reading.cards);
    if (list) frame.show();
    else frame.hide();

    const offers = JSON.stringify(reading.cards.map((card) => card.offer));
    if (isSame && (!list || offers === lastRead)) return false;
    lastRead = offers;
    tell("changed");
    readingId = newId();
    shareReading();
    return true;
  }

  function shareReading(): void {
    if (list) tell("read", readingId, { ...list.listed(), seen: [] });
  }

  function report(listed: Listed, { offer, gesture }: Press): void {
    tell("act", listed, offer.id, gesture);
    const ids = listed.offers.map(({ id }) => id);
    const seen = listed.seen.map(({ id }) => ids.indexOf(id));
    const slip: Slip = { reading: readingId, offer: ids.indexOf(offer.id), seen, gesture };

    if (chrome.runtime?.id) void chrome.storage.local.set({ [newId()]: slip });
  }

  const handlers: Handlers<TabRequests, unknown> = {
    owns: (_, pass) => pass === frame.pass,
    listed() {
      panelHas = readingId;
      const listed = list?.listed();
      return listed ? { ...listed, search: searchAddress(listed.task) } : null;
    },
    show(_, offerId) {
      const card = list?.cards.find(({ offer }) => offer.id === offerId);
      if (card) mark(card.element);
      return card !== undefined;
    },
    resize(_, box) {
      frame.resize(box);
      // A panel that was still starting has missed the notice of a reading.
      if (panelHas !== readingId) tell("changed");
    },
    focusPanel: () => frame.focus(),
    stop,
  };
  const answer = answering((request) => handle(handlers, undefined, request));
  chrome.runtime.onMessage.addListener(answer);

  // Before the watch on changes, to which every click is a change that would need another reading.
  watchPresses((event) => {
    let press = list && meaningOf(event, list);
    const isInDoubt = isStale() && (!press || press.gesture === "maybe") && mayPick(event);
    if (isInDoubt || (press && readAt !== location.href)) {
      readNow();
      press = list && meaningOf(event, list);
    }
    if (list && press) report(list.pressed(press.offer), press);
  }, signal);
  const isStale = watchChanges(read, signal);

  document.addEventListener("visibilitychange", () => (document.hidden ? list?.report() : shareReading()), {
    signal,
  });
  addEventListener(
    "pagehide",
    (event) => {
      if (!event.isTrusted) return;
      list?.report();
      stop();
    },
    { signal },
  );
  signal.addEventListener("abort", () => {
    list?.end();
    if (chrome.runtime?.id) chrome.runtime.onMessage.removeListener(answer);
  });
}
