import { marketplaceAt } from "./marketplaces";

/** A product's address without tracking, and the id that all its addresses share. */
export interface ProductLink {
  id: string;
  url: string;
  shop: string;
}

const MAX_ID = 1000;
export const MAX_LINK = 4000;
const MOST_REDIRECTS = 3;

const REDIRECT_PATH = /click|clk|track|redir|\/(out|go|r|rd|ads?|sspa|link|url)(\/|\.|$)/i;
const TARGET_PARAMETER =
  /^(url|u|r|rd|to|link|target(_?url)?|dest(ination)?(_?url)?|redirect(_?(url|uri|to))?|adurl)$/i;
const PRODUCT_PARAMETER =
  /^(id|pid|(id_?)?(products?|prod|prd|item|goods|article|artikel|offer|listing|part|model)[_-]?(id|no|nr|num|number|code|cd|idx)?)$/i;
const VARIANT_PARAMETER = /^(variant(_?id)?|sku(_?id)?|colou?r(_?id)?|size|style|attribute_.*|dwvar_.*)$/i;
// How the shopper came to the link, or who they are: never which product it is.
const CONTEXT_PARAMETER =
  /^(_|utm|ref|aff|mc_|pf_|pd_|pr_|spm|scm|trk|track|src|source|from|campaign|search|sort|order|filter|cat|list|pos|rank|index|click|algo|ga_|gad_)|(clid|session(_?id)?|sessid|token|query(_?id)?|csid|tid)$|^(q|k|s|sid|tag|path|keywords?|term|lang(uage)?|locale|currency|limit|e?mail|user(_?id)?|uid)$/i;
const SCRIPT_PATH = /\.(php|aspx?|jsp|cfm|cgi|do|action)$/i;
const NAMES_A_PRODUCT = /\d{5}|(\d{3}|[-_][^/]+[-_])[^/]*\/?$|\/(products?|p|item)\/[^/]/i;
const NAMES_A_VIEW = /[/_-](details?|view|show|display|index|product|item)(\.html?)?\/?$/i;

export function webAddress(link: string, base?: string): URL | undefined {
  try {
    const url = new URL(link, base);
    return url.protocol === "https:" || url.protocol === "http:" ? url : undefined;
  } catch {
    return undefined;
  }
}

/** Where a sponsored or counted link leads, if it says so. */
function unwrap(link: URL): URL {
  let url = link;
  for (let hops = 0; hops < MOST_REDIRECTS; hops++) {
    const { hostname, pathname, search, href } = url;
    const inPath = /\/(https?:\/\/.+)/.exec(pathname)?.[1]?.concat(search);
    const parameters = search && REDIRECT_PATH.test(hostname + pathname) ? [...url.searchParams] : [];
    const target =
      inPath ??
      parameters.find(([name, value]) => TARGET_PARAMETER.test(name) && /^(https?:\/)?\//.test(value))?.[1];
    const next = target && webAddress(target, href);
    if (!next) break;
    url = next;
  }
  return url;
}

function query(parameters: [string, string][]): string {
  return parameters.length ? `?${new URLSearchParams(parameters)}` : "";
}

export function shopAt(hostname: string): string {
  return marketplaceAt(hostname)?.host.exec(hostname)?.[0] ?? hostname.replace(/^(www\d?|m)\.(?=.*\.)/, "");
}

function ordinaryLink(url: URL): ProductLink {
  const path = url.pathname
    .replace(/;\w*sess\w*=[^/]*|\/ref=[^/]*$/i, "")
    // Shopify repeats a product under each of its collections.
    .replace(/\/collections\/[^/]+(?=\/products\/)/, "");
  const isScript = SCRIPT_PATH.test(path);
  // Where the path names no product, an unknown parameter may: only those known to be context go.
  const named =
    NAMES_A_PRODUCT.test(path) && !isScript && (!NAMES_A_VIEW.test(path) || /\/products\//.test(path));
  const parameters = url.search ? [...url.searchParams].sort(([a], [b]) => (a < b ? -1 : 1)) : [];
  // To a script, `ref` is more often a product's reference than a referrer.
  const naming = parameters.filter(
    ([name]) => PRODUCT_PARAMETER.test(name) || (isScript && /^ref(erence)?$/.test(name)),
  );
  const kept = parameters.filter(
    (parameter) =>
      naming.includes(parameter) ||
      (named ? VARIANT_PARAMETER.test(parameter[0]) : !CONTEXT_PARAMETER.test(parameter[0])),
  );
  const route = /^#!?\/[^?]*/.exec(named ? "" : url.hash)?.[0] ?? "";
  const shop = shopAt(url.hostname);
  const key = path.replace(/%[0-9a-f]{2}/g, (code) => code.toUpperCase()).replace(/\/$/, "");
  return {
    id: shop + key + query(named || naming.length ? naming : kept) + route,
    url: url.origin + path + query(kept) + route,
    shop,
  };
}

export function productLink(link: string, base?: string): ProductLink | undefined {
  const address = webAddress(link, base);
  if (!address) return undefined;
  const url = unwrap(address);
  const marketplace = marketplaceAt(url.hostname);
  const number = marketplace?.product.exec(url.href)?.[1];
  const found = ordinaryLink(url);
  if (number) {
    found.id = `${found.shop}/${number.replace("-", "")}`;
    if (url.pathname.includes(number))
      found.url = url.origin + (marketplace?.path?.concat(number) ?? url.pathname);
  }
  return found.id.length <= MAX_ID && found.url.length <= MAX_LINK ? found : undefined;
}

/** The id of the product that an absolute link opens. Ids are stored, so their form must not change. */
export function offerId(link: string): string | undefined {
  return productLink(link)?.id;
}
