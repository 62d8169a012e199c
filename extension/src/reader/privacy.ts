import { isRendered } from "./dom";
import { webAddress } from "./links";

// Whole parts of an address only: /cart is private, /golf-cart-cover is a product.
const PRIVATE_PART = new RegExp(
  `^(${[
    "(my|your|customer|user|mon|mein|mi|minha|mijn|moje)?(accounts?|profile|orders?|purchases|compte|konto|cuenta|conta)",
    "(log|sign)(in|on|up|out)|auth|oauth2?|sso|register|registration|(forgot|reset|change)?password|ap|myebay|mye",
    "(view|show|my|shopping)?(cart|basket)|(my|shopping)bag|(one(page|step)|secure|express)?checkouts?|payments?|pay|billing",
    "order(history|status|details?|confirmation|received|tracking|summary)|thankyou|addressbook|addresses|wallet",
    "anmelden|anmeldung|warenkorb|kasse|bestellung(en)?|kundenkonto|connexion|panier|commandes?|paiement|identification",
    "carrito|cesta|carrinho|pedidos?|finalizarcompra|iniciarsesion|carrello|cassa|ordini|accedi|winkelwagen|afrekenen|inloggen",
    "koszyk|zamowienie|logowanie|kosik|varukorg|kassa|handlekurv|kurv|ostoskori|sepet(im)?|odeme|hesabim|korzina|mypage",
  ].join("|")})$`,
);
const PRIVATE_HOST = /^(accounts?|myaccount|login|signin|auth|id|checkout|pay|payments?|cart|orders?)\..*\./;
const PRIVATE_ROUTE = /\/gp\/(buy|css|your-account)\b|\/shop\/bag\b|^\/bag\/?$|\/customer\/(account|address)/;
const ROUTING_PARAMETERS = ["route", "controller", "main_page", "page", "action", "view", "cl"];
const CATALOGUE_PART = /^(products?|collections|category|categories|c|p|dp|search|brands?|tags?)$/;

const CARD_FIELD =
  'input[autocomplete*="cc-number"],input[name*="cardnumber" i],input[name*="card_number" i]';
const PRIVATE_HEADING =
  /^((your|my|shopping|secure|review( your)?) )*(cart|basket|checkout|account|orders|order (history|summary|details|confirmation))( ?\(.*\))?$|^(sign|log) ?in\b|^thank you for your (order|purchase)|^((ihr|dein|mein|mon|votre|mi|tu) )?(warenkorb|konto|panier|compte|carrito|cuenta|carrello|winkelwagen|koszyk|корзина)$/i;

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

/** Many shops keep a sign-in form in a menu or a drawer of every page; that makes no page private. */
function asksForPassword(document: Document): boolean {
  const aside =
    'header,nav,aside,footer,dialog,[role="dialog"],[class*="header" i],[id*="header" i],[class*="modal" i],[class*="popup" i],[class*="dropdown" i],[class*="drawer" i]';
  return [...document.querySelectorAll('input[type="password"]')].some((field) => {
    const container = field.closest(aside);
    const inMenu = container !== null && !container.querySelector("main,h1");
    return !inMenu && isRendered(field) && field.getBoundingClientRect().top + scrollY < innerHeight;
  });
}

/** Whether this is a sign-in, account, cart, checkout or order page. No field's value is looked at. */
export function isPrivatePage(document: Document, url: string): boolean {
  const address = webAddress(url);
  if (!address || isPrivateAddress(address)) return true;
  const headings = [...document.querySelectorAll("h1")].filter(isRendered);
  return (
    (headings.length > 0 && headings.every((heading) => PRIVATE_HEADING.test(heading.textContent.trim()))) ||
    [...document.querySelectorAll(CARD_FIELD)].some(isRendered) ||
    asksForPassword(document)
  );
}
