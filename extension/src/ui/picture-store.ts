/** The copies of product pictures. It runs in the worker: a frame on a shop's page may be denied storage. */

import { type IDBPDatabase, openDB } from "idb";

const MAX_KEPT = 3000;
const MAX_COPY_CHARACTERS = 100_000;

let opening: Promise<IDBPDatabase> | undefined;

function database(): Promise<IDBPDatabase> {
  opening ??= openDB("pictures", 1, {
    upgrade: (db) => db.createObjectStore("pictures").createIndex("kept", "kept"),
  });
  return opening;
}

/** For each link, its copy as a data: address, or null. */
export async function keptPictures(links: string[]): Promise<(string | null)[]> {
  const { store } = (await database()).transaction("pictures");
  return Promise.all(links.map(async (link) => (await store.get(link))?.copy ?? null));
}

export async function keepPicture(link: string, copy: string): Promise<void> {
  if (copy.length > MAX_COPY_CHARACTERS) return;
  const { store, done } = (await database()).transaction("pictures", "readwrite", { durability: "relaxed" });
  await store.put({ copy, kept: Date.now() }, link);
  if ((await store.count()) > MAX_KEPT) await (await store.index("kept").openCursor())?.delete();
  await done;
}

export async function erasePictures(): Promise<void> {
  await (await database()).clear("pictures");
}
