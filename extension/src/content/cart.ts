/** Tells a control that adds to the cart from a page's other controls. */

import { offerId } from "../reader";

const BASKET =
  "cart|basket|bag|trolley|warenkorb|einkaufswagen|panier|carrito|cesta|carrello|carrinho|sacola|" +
  "winkelwagen|winkelmand|mandje|koszyka|košíku|varukorg|kundvagn|kurv|handlevogn|ostoskoriin|kosárba|coș|sepete|корзин|кошик|" +
  "keranjang|giỏ|καλάθι|لسلة|العربة|לסל";
const ADDING =
  "add|in den|in die|zum|ajouter|añadir|agregar|aggiungi|adicionar|toevoegen|in|do|dodaj|přidat|lägg|læg|legg|" +
  "lisää|adaugă|в|до|додати|tambah|masukkan|thêm|στο|أضف|הוסף|הוספה";
const SAYS_ADD = new RegExp(
  [
    `(^|\\s)(${ADDING})\\s(.{0,160}\\s)?\\S{0,8}?(${BASKET})(?!pack|ridge|uette)`,
    "^(\\+ ?)?(add|quick add|buy|buy( it)? now|kaufen|jetzt kaufen|acheter|comprar|acquista|köp|køb|kjøp|kup|купить)$",
    "sepete ekle|^kosárba|カートに(入れる|追加)|かごに|加入(购物车|購物車)|장바구니 ?담기",
  ].join("|"),
  "iu",
);
const NAMED_ADD = /add[-_. ]?to[-_. ]?(cart|bag|basket)|(^|[\s_-])atc([\s_-]|$)|\/cart\/add\b/i;
const SAYS_OTHERWISE =
  /wish|favou?rit|registry|compare|remove|notify|sign in|log in|\b(view|see|go to|choose|select)\b|merk|entfern|lista|liste/i;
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
    words.some((text) => SAYS_ADD.test(text)) ||
    NAMING_ATTRIBUTES.some((name) => NAMED_ADD.test(control.getAttribute(name) ?? ""))
  );
}

/** On a product's page, whether the control sits on the card of another product, as under "You may also like". */
export function isOnAnotherCard(control: Element, productId: string): boolean {
  for (let box = control.parentElement; box && !box.querySelector("h1"); box = box.parentElement) {
    const ids = new Set(
      Array.from(box.querySelectorAll<HTMLAnchorElement>("a[href]:has(img)"), (link) => offerId(link.href)),
    );
    if (ids.size === 0) continue;
    const hasTwin = Array.from(box.parentElement?.children ?? []).some(
      (other) => other !== box && other.tagName === box?.tagName && other.querySelector("a[href] img"),
    );
    return !ids.has(productId) && hasTwin;
  }
  return false;
}
