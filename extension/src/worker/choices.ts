/** Turns what happened on a page into choice events, each once. */

import type { Action, Choice, Draft } from "../events";
import { Failure } from "../failure";
import type { Gesture, Listed, Page, Recorded } from "../messages";
import type { Offer } from "../offer";
import type { TrailList } from "./database";
import { enqueue } from "./delivery";
import { keep, listFor, listsOf, markRemoved, originOf } from "./trail";
import { MAX_LIST_OFFERS } from "./vetting";

/** The server takes 900 KiB an event. */
const MAX_SHOWN_BYTES = 850 << 10;

type Picked = { offer: string; action: Action };

/** Works on a page's list, and on the list from which a product's page was opened, one caller at a time. */
function withList<Result>(
  shop: string,
  listed: Listed,
  work: (list: TrailList, origin: TrailList | undefined) => Promise<Result>,
): Promise<Result> {
  return navigator.locks.request("trail", async () => {
    const lists = await listsOf(shop);
    const list = listFor(lists, shop, listed);
    const origin = listed.kind === "product" ? originOf(lists, listed.offers[0]?.id) : undefined;
    const result = await work(list, origin);
    await keep(list);
    return result;
  });
}

/** Adds to what the list has shown, and says whether any offer is new to it. */
function show(list: TrailList, seen: Offer[]): boolean {
  const shown = new Map(list.shown.map((offer) => [offer.id, offer]));
  const isNews = seen.some((offer) => !shown.has(offer.id));
  for (const offer of seen) shown.set(offer.id, offer);
  list.shown = [...shown.values()].sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
  return isNews;
}

function choiceOf(list: TrailList, source: Choice["source"], pick?: Picked): Choice {
  // Past a limit, the earliest offers that were passed over make way. Earlier events carried them.
  let shown = list.shown;
  const keepLast = (most: number) =>
    shown.filter((offer, place) => place >= shown.length - most || offer.id === pick?.offer);
  if (shown.length > MAX_LIST_OFFERS) shown = keepLast(MAX_LIST_OFFERS - 1);
  while (new Blob([JSON.stringify(shown)]).size > MAX_SHOWN_BYTES) shown = keepLast(shown.length >> 1);
  const chosen = pick ? [pick.offer] : [];
  return { type: "choice", task: list.task, list: list.id, source, shown, chosen, action: pick?.action };
}

/** Sends a list from the page, unless the shopper has taken it back. */
async function report(list: TrailList, pick?: Picked): Promise<void> {
  if (!list.removed) await enqueue([choiceOf(list, "page", pick)]);
}

/** Notes a gesture, and says whether it is the first of its kind on that offer. */
function isFirst(list: TrailList, offer: string, gesture: Gesture): boolean {
  if (list.done.some((done) => done.offer === offer && done.gesture === gesture)) return false;
  list.done.push({ offer, gesture });
  return true;
}

/** The page of an offer has opened, so the press that might have been a click was one. */
async function confirmClick(origin: TrailList, offer: string): Promise<void> {
  const wasPressed = origin.done.some((done) => done.offer === offer && done.gesture === "maybe");
  if (!wasPressed || !isFirst(origin, offer, "click")) return;
  await report(origin, { offer, action: "click" });
  await keep(origin);
}

export function recordView(shop: string, listed: Listed): Promise<void> {
  return withList(shop, listed, async (list, origin) => {
    if (origin && listed.offers[0]) await confirmClick(origin, listed.offers[0].id);
    if (!origin?.removed && show(list, listed.seen)) await report(list);
  });
}

export function recordGesture(shop: string, listed: Listed, offer: string, gesture: Gesture): Promise<void> {
  if (!listed.seen.some(({ id }) => id === offer))
    throw new Failure("forbidden", "That offer was not shown.");
  return withList(shop, listed, async (own, origin) => {
    const list = origin ?? own;
    // The list keeps the offer as its card had it: a product's page knows more of it than of its rivals.
    const isNews = !origin && show(list, listed.seen);
    if (isFirst(list, offer, gesture) && gesture !== "maybe") {
      await report(list, { offer, action: gesture });
    } else if (isNews) {
      await report(list);
    }
    if (origin) await keep(origin);
  });
}

export async function recordFromPanel(shop: string, listed: Listed, offerId: string, action: Action) {
  const offer = [...listed.offers, ...listed.seen].find(({ id }) => id === offerId);
  if (!offer) throw new Failure("refused", "That offer is no longer on the page.");
  const send = await withList(shop, listed, async (own, origin) => {
    const list = origin ?? own;
    if (!origin) show(list, [...listed.seen, offer]);
    if (action === "click" || action === "cart") isFirst(list, offerId, action);
    return enqueue([choiceOf(list, "panel", { offer: offerId, action })]);
  });
  return send();
}

export async function recordDrafts(drafts: Draft[]): Promise<Recorded> {
  const marked = drafts.map((draft) =>
    draft.type === "choice" ? { source: "panel" as const, ...draft } : draft,
  );
  const send = await enqueue(marked);
  const removed = drafts.flatMap((draft) => (draft.type === "removal" ? (draft.lists ?? []) : []));
  if (removed.length > 0) await navigator.locks.request("trail", () => markRemoved(removed));
  return send();
}

export function describe(shop: string, listed: Listed): Promise<Page> {
  return withList(shop, listed, async (list, origin) => ({
    kind: listed.kind,
    shop,
    list: list.id,
    task: list.task,
    offers: listed.offers,
    from: origin?.id,
  }));
}
