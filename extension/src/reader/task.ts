import type { Offer } from "../offer";
import { isRendered, select } from "./dom";
import { shopAt } from "./links";
import type { Page } from "./page";
import { stated } from "./structured";
import { clip, joinRuns, overlap, shownRuns, tidy, wordsOf } from "./text";

const SEARCH_PARAMETER =
  /^(q|k|s|st|kw|_nkw|w|wd|ntt|text|term|words?|keys?|qs|query|string|keywords?|field-keywords|(search|such|s)[_-]?(terms?|text|query|string|keywords?|key|words?|param|begriff|for)?|recherche|busca|szukaj|tn_q)$/i;
const SEARCH_PATH =
  /\/(?:search|s|recherche|suche|buscar|busca|busqueda|ricerca|zoeken|szukaj)\/([^/]+)\/?$/i;
const RESULTS_FOR =
  /^.*?(?:results?|ergebnisse|treffer|résultats?|resultados?|risultati|resultaten)\S* (?:found )?(?:for|für|pour|para|de|per|voor):? (.+)$/i;
const COUNT =
  /\s*[([]\s*\d[\d.,\s]*(?:\S+)?\s*[)\]]$|\s+\d[\d.,]* (?:results?|products?|items?|artikel|produits?|articles?|productos?)$/i;
const GENERIC_WORDS = new Set(
  "shop store all our the products product items collection collections catalog catalogue category categories home homepage page search results result new in arrivals sale sales deals offers clearance outlet featured best sellers bestsellers welcome online everything details back filter filters menu alle produkte artikel suche suchergebnisse angebote neu startseite tous les nos produits boutique recherche résultats accueil nouveautés soldes todos los productos tienda resultados búsqueda inicio ofertas tutti i prodotti negozio produtos loja producten каталог 検索結果 商品一覧".split(
    " ",
  ),
);
const CRUMBS = "[class*=crumb i],[id*=crumb i],[aria-label*=crumb i],[itemtype*=crumb]";
const DRAWERS = "dialog,[role=dialog],[class*=drawer i],[class*=logo i]";
const LONGEST_TASK = 200;
const LONGEST_CATEGORY = 60;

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

/** Whether a heading, such as "Shop all", names nothing in particular. */
export function isGeneric(heading: string): boolean {
  return wordsOf(heading).every((word) => GENERIC_WORDS.has(word) || /^\d{1,3}$/.test(word));
}

function asTask(text: string | undefined, { structured, url }: Page): string | undefined {
  const heading = tidy(text).replace(COUNT, "");
  const task = (RESULTS_FOR.exec(heading)?.[1] ?? heading)
    .replace(/^((collection|category|kategorie|catégorie) ?: ?|(view|shop|see) all |back to )/i, "")
    .replace(/^["“„«'‘]\s*(.*?)\s*["”“»'’]$/, "$1");
  const letters = wordsOf(task).join("");
  const shopNames = [
    ...url.hostname.split("."),
    shopAt(url.hostname),
    stated("site_name", structured.meta) ?? "",
  ];
  const isShopName = shopNames.some((name) =>
    ["", "my", "the"].some((lead) => wordsOf(name).join("") === lead + letters),
  );
  return isShopName || isGeneric(task) ? undefined : clip(task, LONGEST_TASK);
}

/** The breadcrumb trail, innermost first. */
function crumbs({ document, structured }: Page): string[] {
  const drawn = (): string[] => {
    const trail = select(document, CRUMBS).find(
      (element) => element.matches("nav,ol,ul") || !element.querySelector("h1"),
    );
    return trail ? shownRuns(trail).map((run) => run.text) : [];
  };
  return (structured.trail.length ? [...structured.trail] : drawn()).reverse();
}

function firstTask(texts: (string | undefined)[], page: Page): string | undefined {
  return texts.map((text) => asTask(text, page)).find(Boolean);
}

/** What a listing is a list of: the search words, else the category. */
export function listingTask(page: Page): string | undefined {
  const { document, url } = page;
  const searched = searchWords(url);
  if (searched) return clip(searched, LONGEST_TASK);
  if (url.pathname === "/" && !url.search && !url.hash) return undefined;
  const headings = select(document, "h1").filter(
    (h1) => isRendered(h1) && !h1.closest(DRAWERS) && !h1.querySelector('a[href="/"]'),
  );
  // Page titles are padded for search engines; the words that the address repeats are the category.
  const last = decoded(/([^/.]+)(\.\w+|\/)?$/.exec(url.pathname)?.[1] ?? "").replace(/[-_]/g, " ");
  const slug = overlap(last, document.title) === 1 ? last : undefined;
  const titles = document.title.split(/ [-–—·:] |\|/, 2);
  return (
    firstTask(
      headings.map((h1) => joinRuns(shownRuns(h1))),
      page,
    ) ?? firstTask([crumbs(page)[0], slug, ...titles], page)
  );
}

/** The category that a product page files its product under. */
export function productTask(page: Page, { title, brand }: Offer): string | undefined {
  const isCategory = (crumb: string): boolean =>
    crumb.length < LONGEST_CATEGORY &&
    overlap(title, crumb) < 0.6 &&
    !title.startsWith(crumb.replace(/ ?(\.\.\.|….*)$/, "")) &&
    crumb !== brand;
  return firstTask(crumbs(page).filter(isCategory), page);
}
