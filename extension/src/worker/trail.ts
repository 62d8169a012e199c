/** The lists of the last day: they let a list go on after Back, and tie a product's page to its list. */

import { newId } from "../events";
import type { Listed } from "../messages";
import { database, type TrailList } from "./database";

const KEPT_MS = 24 * 3600_000;
const KEPT_LISTS = 300;
const RESUMABLE_MS = 30 * 60_000;
const OPENING_OFFERS = 20;
const SAME_LIST_SHARE = 0.75;

/** The shop's lists, latest first. */
export async function listsOf(shop: string): Promise<TrailList[]> {
  const lists = await (await database).getAllFromIndex("trail", "shop", shop);
  return lists.filter((list) => list.touched > Date.now() - KEPT_MS).sort((a, b) => b.touched - a.touched);
}

/** The list from which the shopper opened this offer. */
export function originOf(lists: TrailList[], offerId: string | undefined): TrailList | undefined {
  return lists.find((list) => list.kind === "listing" && list.done.some(({ offer }) => offer === offerId));
}

/** The list that `listed` is or resumes, else a new one. It is stored only by `keep`. */
export function listFor(lists: TrailList[], shop: string, listed: Listed): TrailList {
  const { kind, offers } = listed;
  const [product] = kind === "product" ? offers : [];
  const task = (product ? (originOf(lists, product.id)?.task ?? product.title) : listed.task) ?? shop;
  // Sponsored cards change with each load.
  const organic = offers.filter((offer) => !offer.sponsored);
  const opening = organic.slice(0, OPENING_OFFERS).map((offer) => offer.id);
  const resumes = (list: TrailList) =>
    list.kind === kind &&
    list.task === task &&
    list.touched > Date.now() - RESUMABLE_MS &&
    sharedShare(list.opening, opening) >= SAME_LIST_SHARE;

  const known = lists.find((list) => list.aliases.includes(listed.list)) ?? lists.find(resumes);
  const list = known ?? {
    id: newId(),
    aliases: [],
    shop,
    kind,
    task,
    opening,
    shown: [],
    done: [],
    touched: 0,
  };
  if (!list.aliases.includes(listed.list)) list.aliases = [...list.aliases.slice(-50), listed.list];
  if (opening.length > list.opening.length) list.opening = opening;
  return list;
}

function sharedShare(these: string[], those: string[]): number {
  return these.filter((id) => those.includes(id)).length / Math.max(these.length, those.length);
}

export async function keep(list: TrailList): Promise<void> {
  await (await database).put("trail", { ...list, touched: Date.now() });
  if (list.touched === 0) await prune();
}

export async function prune(): Promise<void> {
  const { store } = (await database).transaction("trail", "readwrite");
  const oldestFirst = await store.index("touched").getAllKeys();
  const expired = await store.index("touched").count(IDBKeyRange.upperBound(Date.now() - KEPT_MS));
  const surplus = oldestFirst.slice(0, Math.max(expired, oldestFirst.length - KEPT_LISTS));
  await Promise.all(surplus.map((id) => store.delete(id)));
}

/** Marks lists as taken back. They stay known, so that their open pages record no more. */
export async function markRemoved(ids: unknown[]): Promise<void> {
  for await (const cursor of (await database).transaction("trail", "readwrite").store) {
    if (ids.includes(cursor.key)) await cursor.update({ ...cursor.value, removed: true });
  }
}

/** Forgets one shop's lists, or all. */
export async function forget(shop?: string): Promise<void> {
  for await (const cursor of (await database)
    .transaction("trail", "readwrite")
    .store.index("shop")
    .iterate(shop)) {
    await cursor.delete();
  }
}
