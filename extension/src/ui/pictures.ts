/**
 * Small copies of product pictures, kept in this browser.
 *
 * Asking a shop for a picture tells it what the panel shows, and when. So a shop is only ever asked while
 * its own page is open, and then for that page's pictures alike, in the page's order. Everywhere else a
 * picture comes from here or is left out.
 */

import { ask } from "../client";
import type { Offer } from "../offer";
import { webLink } from "./format";

const SIDE = 160;
const MAX_PER_PAGE = 120;
const AT_ONCE = 4;

/** Pictures whose server lets them be shown but not copied. Holding one keeps it in the browser's memory. */
const uncopied = new Map<string, HTMLImageElement>();
const uncopiableOrigins = new Set<string>();
const asked = new Set<string>();
const arrivals = new EventTarget();

/** An address that shows the picture without a request, if there is one. */
export async function localPicture(link: string): Promise<string | undefined> {
  return uncopied.get(link)?.src ?? (await ask("keptPictures", [link]))[0] ?? undefined;
}

export function onPicture(link: string, listener: () => void): () => void {
  arrivals.addEventListener(link, listener);
  return () => arrivals.removeEventListener(link, listener);
}

/** Fetches the pictures of the page that is open. */
export async function keepPictures(offers: Offer[], shop: string): Promise<void> {
  const links = new Set(offers.slice(0, MAX_PER_PAGE).map(({ image }) => image ?? ""));
  const fresh = [...links].filter((link) => mayLoad(link, shop) && !asked.has(link));
  for (const link of fresh) asked.add(link);
  const kept = await ask("keptPictures", fresh);
  const missing = fresh.filter((_, index) => !kept[index]);
  const lane = async () => {
    // A picture that fails to load keeps its placeholder.
    for (let link = missing.shift(); link; link = missing.shift()) await keep(link).catch(() => {});
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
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
    await ask("keepPicture", link, shrink(image));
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
