import { attribute, best, select } from "../dom";

// Links that act on a product, or lead away from it.
const NOT_THE_PRODUCT =
  /^\s*(#(?!!?\/)|$|javascript:|mailto:|tel:)|[?&](add-to-cart|add_to_wishlist|action=(add|buy))|\/(cart|basket|wishlist|compare|product_compare|login|signin|account)(\/|\?|\.|$)/i;

const LEADS_TO_MANY = /\/(brands?|vendors?|sellers?|manufacturers?|collections|[\w-]*category)\/[^/]+\/?$/i;
const HEADINGS = "h1,h2,h3,h4,h5";

export function linksIn(card: Element): Element[] {
  const around = card.closest("a[href]");
  const links = [...(around ? [around] : []), ...select(card, "a[href]")];
  return links.filter((link) => !NOT_THE_PRODUCT.test(hrefOf(link)));
}

export function hrefOf(link: Element): string {
  return attribute(link, "href");
}

/** The links to the card's own product: the address that its photo and its title share. */
export function mainLinks(card: Element): Element[] {
  const byTarget = new Map<string, { links: Element[]; weight: number }>();
  for (const link of linksIn(card)) {
    const target = hrefOf(link).replace(/#(?!!?\/).*/, "");
    const entry = byTarget.get(target) ?? { links: [], weight: 0 };
    const isHeading = link.closest(HEADINGS) ?? link.querySelector(HEADINGS);
    entry.links.push(link);
    entry.weight +=
      1 +
      (link.querySelector("img") ? 2 : 0) +
      (isHeading ? 2 : 0) +
      Math.min(link.textContent.trim().length / 15, 2) -
      (LEADS_TO_MANY.test(target) ? 4 : 0);
    byTarget.set(target, entry);
  }
  return best(byTarget.values(), ({ weight }) => weight)?.links ?? [];
}
