/**
 * Small copies of product pictures, kept in this browser.
 *
 * Asking a shop for a picture tells it what the panel shows, and when. So a shop is only ever asked while
 * its own page is open, and then for that page's pictures alike, in the page's order. Everywhere else a
 * picture comes from here or is left out.
 */

import { openDB } from "idb";
import type { Offer } from "../offer";
import { webLink } from "./format";

const SIDE = 160;
const MAX_KEPT = 3000;
const MAX_PER_PAGE = 120;
const AT_ONCE = 4;

let opening: ReturnType<typeof open> | undefined;
const open = () =>
  openDB("pictures", 1, {
    upgrade: (db) => db.createObjectStore("pictures").createIndex("kept", "kept"),
  });
const database = () => (opening ??= open());

/** Pictures whose server lets them be shown but not copied. Holding one keeps it in the browser's memory. */
const uncopied = new Map<string, HTMLImageElement>();
const uncopiableOrigins = new Set<string>();
const asked = new Set<string>();
const arrivals = new EventTarget();

/** An address that shows the picture without a request, if there is one. */
export async function localPicture(link: string): Promise<string | undefined> {
  return uncopied.get(link)?.src ?? (await (await database()).get("pictures", link))?.copy;
}

export function onPicture(link: string, listener: () => void): () => void {
  arrivals.addEventListener(link, listener);
  return () => arrivals.removeEventListener(link, listener);
}

/** Fetches the pictures of the page that is open. */
export async function keepPictures(offers: Offer[], shop: string): Promise<void> {
  const links = offers
    .slice(0, MAX_PER_PAGE)
    .flatMap(({ image }) => (image && mayLoad(image, shop) ? [image] : []));
  const lane = async () => {
    for (let link = links.shift(); link; link = links.shift()) {
      if (asked.has(link)) continue;
      asked.add(link);
      // A picture that fails to load keeps its placeholder.
      if (!(await localPicture(link))) await keep(link).catch(() => {});
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  await dropOldest();
}

export async function erasePictures(): Promise<void> {
  await (await database()).clear("pictures");
}

/** Plain HTTP is for the shop's own host only, so that a page cannot point us at the home network. */
function mayLoad(link: string, shop: string): boolean {
  const url = URL.parse(webLink(link) ?? "");
  return url?.protocol === "https:" || (url !== null && `.${url.hostname}`.endsWith(`.${shop}`));
}

async function keep(link: string): Promise<void> {
  const { origin } = new URL(link);
  const image = uncopiableOrigins.has(origin) ? null : await load(link, "anonymous").catch(() => null);
  if (image) {
    await (await database()).put("pictures", { copy: shrink(image), kept: Date.now() }, link);
  } else {
    uncopied.set(link, await load(link, null));
    uncopiableOrigins.add(origin);
  }
  arrivals.dispatchEvent(new Event(link));
}

function load(link: string, crossOrigin: "anonymous" | null): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { crossOrigin, referrerPolicy: "no-referrer", src: link });
  return new Promise((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = reject;
  });
}

function shrink(image: HTMLImageElement): string {
  const scale = SIDE / Math.max(image.naturalWidth, image.naturalHeight);
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(image.naturalWidth * scale);
  canvas.height = Math.ceil(image.naturalHeight * scale);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (context) context.imageSmoothingQuality = "high";
  context?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/webp", 0.8);
}

async function dropOldest(): Promise<void> {
  const db = await database();
  const excess = (await db.count("pictures")) - MAX_KEPT;
  if (excess <= 0) return;
  const oldest = await db.getAllKeysFromIndex("pictures", "kept", null, excess);
  await Promise.all(oldest.map((link) => db.delete("pictures", link)));
}
