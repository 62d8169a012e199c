/** Tells a control that adds to the cart from a page's other controls. */

import { offerId, saysAddToCart } from "../reader";

const NAMED_ADD = /add[-_. ]?to[-_. ]?(cart|bag|basket)|(^|[\s_-])atc([\s_-]|$)|\/cart\/add\b/i;
const SAYS_OTHERWISE =
  /wish|favou?rit|registry|compare|remove|notify|merk|entfern|\b(list[ae]?|sign|log in|view|see|go to|choose|select|continue|close|soon|all|tutt[io]|tout|todos?|alle)\b/i;
const NAMING_ATTRIBUTES = ["id", "name", "class", "href", "data-action", "data-testid", "data-test"];

function wordsOf(control: Element): string[] {
  const labelledBy = document.getElementById(control.getAttribute("aria-labelledby") ?? "");
  const stated = ["aria-label", "value", "title", "alt"].map((name) => control.getAttribute(name));
  return [control.textContent, labelledBy?.textContent, ...stated]
    .map((words) => words?.replace(/\s+/g, " ").trim() ?? "")
    .filter((words) => words && words.length <= 250);
}

/** `title` is the offer's, which a label may repeat: "Add Sleeping Bag to wish list". */
export function addsToCart(control: Element, title: string): boolean {
  if (control.matches(":disabled, [aria-disabled=true]")) return false;
  // A form that lacks a required size or colour is not sent.
  if (control.matches("form:invalid:not([novalidate]) :is(button:not([type=button]), [type=submit])"))
    return false;
  const words = wordsOf(control).map((text) => text.replace(title, "").replace(/ +/g, " ").trim());
  if (words.some((text) => SAYS_OTHERWISE.test(text))) return false;
  // A link around a whole card holds the words of its button too.
  if (control.matches("a") && title && control.textContent.includes(title)) return false;
  return (
    words.some(saysAddToCart) ||
    NAMING_ATTRIBUTES.some((name) => NAMED_ADD.test(control.getAttribute(name) ?? ""))
  );
}

/** On a product's page, whether the control sits on the card of another product, as under "You may also like". */
export function isOnAnotherCard(control: Element, productId: string): boolean {
  for (let box = control.parentElement; box && !box.querySelector("h1"); box = box.parentElement) {
    const link = box.querySelector<HTMLAnchorElement>("a[href]:has(img)");
    if (link) return offerId(link.href) !== productId && isRepeated(box);
  }
  return false;
}

/** A carousel may wrap each card in a slide or two. */
function isRepeated(card: Element): boolean {
  const isTwin = (other: Element) =>
    other.classList[0] === card.classList[0] &&
    !other.contains(card) &&
    !card.contains(other) &&
    other.querySelector("a img") !== null;
  let around = card.parentElement;
  for (let levels = 0; around && levels < 4; levels++, around = around.parentElement) {
    if ([...around.getElementsByTagName(card.localName)].some(isTwin)) return true;
    if (around.querySelector("h1")) break;
  }
  return false;
}
