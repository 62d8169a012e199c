import { isRendered, metaContent } from "./dom";
import { clip, joinRuns, shownRuns, tidy, wordsOf } from "./text";

const SEARCH_PARAMETER =
  /^(q|k|s|st|kw|_nkw|w|wd|ntt|text|term|words?|keys?|qs|query|string|keywords?|field-keywords|(search|such|s)[_-]?(terms?|text|query|string|keywords?|key|words?|param|begriff|for)?|recherche|busca|szukaj|tn_q)$/i;
const SEARCH_PATH =
  /\/(?:search|s|recherche|suche|buscar|busca|busqueda|ricerca|zoeken|szukaj)\/([^/]+)\/?$/i;
const RESULTS_FOR =
  /^.*?(?:results?|ergebnisse|treffer|résultats?|resultados?|risultati|resultaten)\S* (?:found )?(?:for|für|pour|para|de|per|voor):? (.+)$/i;
const COUNT =
  /\s*[([]\s*\d[\d.,\s]*(?:\S+)?\s*[)\]]$|\s+\d[\d.,]* (?:results?|products?|items?|artikel|produits?|articles?|productos?)$/i;
const GENERIC_WORDS = new Set(
  "shop store all our the products product items collection collections catalog catalogue category categories home homepage page search results result new in arrivals sale sales deals offers clearance outlet featured best sellers bestsellers welcome online everything filter filters menu alle produkte artikel suche suchergebnisse angebote neu startseite tous les nos produits boutique recherche résultats accueil nouveautés soldes todos los productos tienda resultados búsqueda inicio ofertas tutti i prodotti negozio produtos loja producten каталог 検索結果 商品一覧".split(
    " ",
  ),
);
const CRUMBS =
  '[class*="breadcrumb" i],[id*="breadcrumb" i],[aria-label*="breadcrumb" i],[itemtype*="BreadcrumbList"]';
const LONGEST_TASK = 200;

function decoded(part: string): string {
  return new URLSearchParams(`part=${part}`).get("part") ?? "";
}

/** The words that the shopper searched for, as the address gives them. */
export function searchWords(url: URL): string | undefined {
  const parameters = [...url.searchParams, ...new URLSearchParams(url.hash.replace(/^[^?]*\?|^#/, ""))];
  const searches = parameters.filter(
    ([name, value]) => SEARCH_PARAMETER.test(name) && /[^\d\s*]|\d{4}/.test(value),
  );
  // `s` is WordPress's search but Amazon's sort order, so any other name comes first.
  const words = (searches.find(([name]) => name !== "s") ?? searches[0])?.[1];
  return (
    tidy(
      words ??
        decoded(SEARCH_PATH.exec(url.pathname)?.[1] ?? "")
          .replace(/\.html?$/, "")
          .replace(/-/g, " "),
    ) || undefined
  );
}

function asTask(text: string | undefined, url: URL): string | undefined {
  const heading = tidy(text).replace(COUNT, "");
  const task = (RESULTS_FOR.exec(heading)?.[1] ?? heading)
    .replace(/^(collection|category|kategorie|catégorie) ?: ?/i, "")
    .replace(/^["“„«'‘]\s*(.*?)\s*["”“»'’]$/, "$1");
  const isShopName =
    url.hostname.split(".").slice(0, -1).includes(wordsOf(task).join("")) ||
    task.toLowerCase().includes(url.hostname.replace(/^www\./, ""));
  const isGeneric = wordsOf(task).every((word) => GENERIC_WORDS.has(word) || /^\d{1,3}$/.test(word));
  return isShopName || isGeneric ? undefined : clip(task, LONGEST_TASK);
}

function crumbs(document: Document): string[] {
  const trail = [...document.querySelectorAll(CRUMBS)].find(
    (element) => !element.querySelector("h1") || element.matches("nav,ol,ul"),
  );
  return trail
    ? shownRuns(trail)
        .map((run) => run.text)
        .reverse()
    : [];
}

/** What a listing is a list of: the search words, else the category. */
export function listingTask(document: Document, url: URL): string | undefined {
  const searched = searchWords(url);
  if (searched) return clip(searched, LONGEST_TASK);
  if (url.pathname === "/" && !url.search && !url.hash) return undefined;
  const headings = [...document.querySelectorAll("h1")]
    .filter(isRendered)
    .map((h1) => joinRuns(shownRuns(h1)));
  const titles = [metaContent(document, "og:title"), document.title].map(
    (title) => title?.split(/ [-–—|·] |\|/)[0],
  );
  return [...headings, crumbs(document)[0], ...titles].map((text) => asTask(text, url)).find(Boolean);
}

/** The category that a product page files its product under. */
export function productTask(document: Document, url: URL, title: string): string | undefined {
  const isProduct = (crumb: string): boolean =>
    title.startsWith(crumb.replace(/(\.\.\.|…)$/, "")) || crumb.includes(title);
  return crumbs(document)
    .filter((crumb) => !isProduct(crumb) && !/^back\b/i.test(crumb))
    .map((crumb) => asTask(crumb, url))
    .find(Boolean);
}
