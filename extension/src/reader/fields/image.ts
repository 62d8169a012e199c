import { attribute, select } from "../dom";
import { MAX_LINK, webAddress } from "../links";

const PICTURES =
  "img,picture,[style*=background-image],[data-bg],[data-bgset],[role=img]:not(svg,i,span),video";
const ORNAMENT = /icon|logo|badge|sprite|swatch|rating|\bstars?\b|flag/i;
const PLACEHOLDER = /lazy|load(ing|er)|placeholder|blank|spacer/i;
const SMALLEST_PHOTO = 40;
const SMALLEST_DRAWING = 100;
const SOURCES = ["data-src", "data-original", "data-lazy-src", "data-srcset", "src", "srcset"];

function isPhoto(picture: Element): boolean {
  const [names = "", source = "", stated = ""] = ["class", "src", "width"].map((name) =>
    attribute(picture, name),
  );
  // A width of 1 belongs to a placeholder that the photo will replace.
  const width = Number(stated.replace("px", ""));
  if (ORNAMENT.test(names) || (width > 1 && width < SMALLEST_PHOTO)) return false;
  return !/\.svg(\?|$)/.test(source) || width >= SMALLEST_DRAWING || PLACEHOLDER.test(names + source);
}

/** The first picture under `root` that is no icon or logo. */
export function photoIn(root: Element): Element | undefined {
  const first = root.querySelector(PICTURES);
  if (!first || isPhoto(first)) return first ?? undefined;
  return select(root, PICTURES).find(isPhoto);
}

export function imageAddress(source: string | null | undefined, base: string): string | undefined {
  const address = source ? webAddress(source, base)?.href : undefined;
  return address && address.length <= MAX_LINK ? address : undefined;
}

export function imageIn(root: Element, base: string): string | undefined {
  const photo = photoIn(root);
  const image = photo?.querySelector("img") ?? photo;
  const background = /url\(["']?([^"')]+)/.exec(attribute(photo, "style"))?.[1];
  // A lazy image keeps its real address in a data attribute and a placeholder in `src`.
  for (const name of SOURCES) {
    const value = image?.getAttribute(name)?.trim();
    const address = imageAddress(name.endsWith("set") ? value?.split(/\s/)[0] : value, base);
    if (address && !/%7B|\/(loading|placeholder|blank|spacer)[^/]*$/.test(address)) return address;
  }
  return imageAddress(background, base);
}
