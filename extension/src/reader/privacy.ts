import { isRendered, select } from "./dom";
import { webAddress } from "./links";

// Whole parts of an address only: /cart is private, /golf-cart-cover is a product.
const PRIVATE_PART = new RegExp(
  `^(${[
    "(my|your|customer|user|mon|mein|mi|minha|mijn|moje)?(accounts?|profile|orders?|purchases|compte|konto|cuenta|conta)",
    "(log|sign)(in|on|up|out)|auth|oauth2?|sso|registration|(forgot|reset|change)?password|myebay",
    "cart|(view|show|my|shopping)(cart|basket|bag)|(one(page|step)|secure|express)?checkouts?|payments?|billing",
    "order(history|status|details?|confirmation|received|tracking|summary)|thankyou|addressbook|addresses",
    "anmelden|anmeldung|warenkorb|kasse|bestellung(en)?|kundenkonto|connexion|panier|commandes?|paiement|identification",
    "carrito|cesta|carrinho|pedidos?|finalizarcompra|iniciarsesion|carrello|cassa|ordini|accedi|winkelwagen|afrekenen|inloggen",
    "koszyk|zamowienie|logowanie|kosik|varukorg|kassa|handlekurv|kurv|ostoskori|sepet(im)?|odeme|hesabim|korzina|mypage",
  ].join("|")})$`,
);
const PRIVATE_HOST = /^(accounts?|myaccount|login|signin|auth|checkout|pay|payments?|cart|orders?)\..*\./;
// Deeper in an address, "basket", "bag" and "wallet" are things to buy.
const PRIVATE_ROUTE =
  /^(\/[a-z]{2}([-_][a-z]{2})?){0,2}(\/shop|\/store)?\/(basket|bag|wallet|pay|register|ap|mye|myb)(\/|\.|$)|\/gp\/(buy|css|your-account)\b/i;
const ROUTING_PARAMETERS = ["route", "controller", "main_page", "page", "action", "view", "cl"];
const CATALOGUE_PART = /^(products?|collections|category|categories|c|p|dp|search|brands?|tags?)$/;

const MENU_NAMES = ["header", "menu", "modal", "popup", "dropdown", "drawer", "sidebar", "mini"];
const MENUS = `header,nav,aside,footer,dialog,[role=dialog],${MENU_NAMES.map((name) => `[class*="${name}" i]`)}`;
const CARD_FIELD = "input[autocomplete*=cc-number],input[name*=cardnumber i],input[name*=card_number i]";
const PRIVATE_HEADING =
  /^((your|my|shopping|secure|review( your)?) )+(basket|bag|order)( ?\(.*\))?$|^((your|my|shopping|secure) )*(cart|checkout|account|orders|order (history|summary|details|confirmation))( ?\(.*\))?$|^(sign|log) ?in\b|^thank you for your (order|purchase)|^((ihr|dein|mein|mon|votre|mi|tu) )?(warenkorb|konto|panier|compte|carrito|cuenta|carrello|winkelwagen|koszyk|корзина)$/i;

function isPrivateAddress(url: URL): boolean {
  if (PRIVATE_HOST.test(url.hostname) || PRIVATE_ROUTE.test(url.pathname)) return true;
  const routes = ROUTING_PARAMETERS.map((name) => url.searchParams.get(name));
  const parts = [url.pathname, /^#!?\/[^?]*/.exec(url.hash)?.[0], ...routes]
    .join("/")
    .toLowerCase()
    .split("/");
  for (const part of parts) {
    // Below /collections/ or /search/, "wallet" and "basket" are things to buy.
    if (CATALOGUE_PART.test(part)) return false;
    if (PRIVATE_PART.test(part.replace(/\.\w+$|[-_]/g, ""))) return true;
  }
  return false;
}

/** Shops keep a sign-in form or a cart in a menu or a drawer of every page; that makes no page private. */
function isInMainContent(element: Element): boolean {
  const around = element.parentElement?.closest(MENUS);
  return isRendered(element) && (!around || around.matches("html,body,:has(main)"));
}

function asksForPassword(document: Document): boolean {
  const isNearTop = (field: Element): boolean => field.getBoundingClientRect().top + scrollY < innerHeight;
  const fields = select(document, "input[type=password]");
  return (
    fields.some((field) => isInMainContent(field) && isNearTop(field)) &&
    !document.querySelector('meta[property="og:type"][content*=product]')
  );
}

/** Whether this is a sign-in, account, cart, checkout or order page. No field's value is looked at. */
export function isPrivatePage(document: Document, url: string): boolean {
  const address = webAddress(url);
  if (!address || isPrivateAddress(address)) return true;
  const heading = select(document, "h1").find(isInMainContent)?.textContent;
  return (
    [heading, ...document.title.split(/ [-–—] |[|:]/)].some((text) =>
      PRIVATE_HEADING.test(text?.trim() ?? ""),
    ) ||
    select(document, CARD_FIELD).some(isRendered) ||
    asksForPassword(document)
  );
}
