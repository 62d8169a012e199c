import { attribute, select } from "./dom";
import { tidy } from "./text";

/** What a page declares about one product: each schema.org property with its values, in page order. */
export type Declared = Map<string, string[]>;

export interface StructuredData {
  /** The JSON-LD types of the page's main things, and its Open Graph type, in lower case. */
  types: string[];
  products: Declared[];
  /** The meta tags, by their names less `og:` or `product:`. */
  meta: Declared;
  /** The names along the breadcrumb trail, outermost first. */
  trail: string[];
  currency: string | undefined;
}

type Thing = Record<string, unknown>;

const JSON_LD = 'script[type="application/ld+json"]';
const PRODUCT_TYPE = /\b(product(group|model)?|book|vehicle|car)\b/;
// The parts of a product that speak of the product itself, unlike its reviews or its seller.
const OWN_PARTS = /^(offers|hasVariant|aggregateRating|priceSpecification)$/;
const OPEN_GRAPH_NAMES: Record<string, string> = {
  "price:amount": "price",
  "price:currency": "priceCurrency",
  condition: "itemCondition",
};
const LONGEST_SCRIPT = 1_000_000;

function things(value: unknown): Thing[] {
  return [value].flat(2).filter((item): item is Thing => item instanceof Object);
}

function textOf(value: unknown): string {
  const [thing] = things(value);
  const [plain] = [thing ? (thing.name ?? thing.url) : value].flat();
  // Written out, 1.299 would read as 1299.
  return typeof plain === "number" ? plain.toFixed(2) : typeof plain === "string" ? tidy(plain) : "";
}

function declare(entries: [name: string, value: string][]): Declared {
  const declared: Declared = new Map();
  for (const [name, value] of entries) {
    if (value && !declared.get(name)?.push(value)) declared.set(name, [value]);
  }
  return declared;
}

function entriesOf(thing: Thing): [string, string][] {
  const entries = Object.entries(thing);
  const parts = entries.flatMap(([name, value]) => (OWN_PARTS.test(name) ? things(value) : []));
  return [
    ...entries.map(([name, value]): [string, string] => [name, textOf(value)]),
    ...parts.flatMap(entriesOf),
  ];
}

function linkedData(script: string): Thing[] {
  try {
    // Raw line breaks inside strings are the commonest way that shops break their JSON.
    const roots = things(script.length < LONGEST_SCRIPT && JSON.parse(script.replace(/[\n\r\t]/g, " ")));
    return roots
      .flatMap((root) => things([root, root["@graph"]]))
      .flatMap((node) => things([node, node.mainEntity]));
  } catch {
    return [];
  }
}

export function microdata(scope: Element): Declared {
  const own = select(scope, "[itemprop]").filter((element) => {
    const owner = element.parentElement?.closest("[itemscope]");
    return !owner || owner.contains(scope) || /offer|aggregate|price/i.test(attribute(owner, "itemtype"));
  });
  return declare(
    own.map((element) => [
      attribute(element, "itemprop"),
      tidy(
        attribute(element, "content") ||
          attribute(element, "src") ||
          (element.matches("link") ? attribute(element, "href") : element.textContent),
      ),
    ]),
  );
}

/** The first value that any of the sources gives for a property. */
export function stated(name: string, ...sources: (Declared | undefined)[]): string | undefined {
  return sources.find((source) => source?.has(name))?.get(name)?.[0];
}

export function structuredData(document: Document): StructuredData {
  const scripts = select(document, JSON_LD).map((script) => script.textContent);
  const nodes = scripts.flatMap(linkedData);
  const typeOf = (node: Thing): string => [node["@type"]].flat().map(textOf).join(" ").toLowerCase();
  const products = nodes
    .filter((node) => PRODUCT_TYPE.test(typeOf(node)))
    .map((node) => declare(entriesOf(node)));
  const meta = declare(
    select(document, "meta").map((tag) => {
      const name = (
        attribute(tag, "property") ||
        attribute(tag, "name") ||
        attribute(tag, "itemprop")
      ).replace(/^(og|product):/, "");
      return [OPEN_GRAPH_NAMES[name] ?? name, tidy(attribute(tag, "content"))];
    }),
  );
  // Listings name their currency only deep in their JSON-LD, or in Shopify's start-up script.
  const shopify = select(document, "head:has(#shopify-features) script").map((script) => script.textContent);
  const scripted = /(?:"priceCurrency"|Shopify\.currency = \{"active") ?: ?"(\w+)/.exec(
    [...shopify, ...scripts].join(),
  );
  const crumbs = things(nodes.find((node) => typeOf(node) === "breadcrumblist")?.itemListElement);
  return {
    types: [...nodes.map(typeOf), `og:${stated("type", meta)}`],
    products,
    meta,
    trail: crumbs.map((crumb) => textOf(crumb.name ?? things(crumb.item))),
    currency: (stated("priceCurrency", ...products, meta) ?? scripted?.[1])?.toUpperCase(),
  };
}
