import { parseAmount } from "./prices/amount";
import { tidy } from "./text";

/** What a page declares about one product, in JSON-LD, microdata or Open Graph. */
export interface Declared {
  title?: string;
  image?: string;
  brand?: string;
  prices: number[];
  currency?: string;
  rating?: number;
  reviews?: number;
  availability?: string;
  condition?: string;
}

export interface StructuredData {
  /** The JSON-LD types of the page and its main things, and its Open Graph type, in lower case. */
  types: Set<string>;
  products: Declared[];
  meta: Map<string, string>;
  /** The names along the breadcrumb trail, outermost first. */
  trail: string[];
  currency: string | undefined;
}

type Thing = Record<string, unknown>;

const PRODUCT_TYPE = /^(product(group|model)?|individualproduct|book|vehicle|car)$/;
const JSON_LD = 'script[type="application/ld+json"]';
const LONGEST_SCRIPT = 1_000_000;

function things(value: unknown): Thing[] {
  return [value].flat(2).filter((item): item is Thing => typeof item === "object" && item !== null);
}

function textOf(value: unknown): string | undefined {
  const [first] = [value].flat();
  const plain = things(first).map((thing) => thing.name ?? thing.url)[0] ?? first;
  return typeof plain === "string" || typeof plain === "number"
    ? tidy(String(plain)) || undefined
    : undefined;
}

function numberOf(value: unknown): number | undefined {
  if (typeof value === "number") return value;
  const digits = /\d[\d.,' ]*\d|\d/.exec(textOf(value) ?? "")?.[0];
  return digits === undefined ? undefined : parseAmount(digits);
}

function typesOf(thing: Thing): string[] {
  return [thing["@type"]].flat().map((type) => (textOf(type) ?? "").replace(/.*\//, "").toLowerCase());
}

function linkedData(document: Document): Thing[] {
  return [...document.querySelectorAll(JSON_LD)].flatMap(({ textContent }) => {
    try {
      // Raw line breaks inside strings are the commonest way that shops break their JSON.
      const roots =
        textContent.length > LONGEST_SCRIPT ? [] : things(JSON.parse(textContent.replace(/[\n\r\t]/g, " ")));
      const nodes = roots.flatMap((root) => [root, ...things(root["@graph"])]);
      return nodes.flatMap((node) => [node, ...things(node.mainEntity)]);
    } catch {
      return [];
    }
  });
}

function fromLinkedData(product: Thing): Declared {
  const sold = [product, ...things(product.hasVariant)].flatMap((variant) => things(variant.offers));
  const offers = sold.flatMap((offer) => [offer, ...things(offer.offers)]);
  const priced = offers.flatMap((offer) =>
    things((offer.price ?? offer.lowPrice) ? offer : offer.priceSpecification),
  );
  const [stars] = things(product.aggregateRating);
  const rating = Number(textOf(stars?.ratingValue)?.replace(",", "."));
  const inStock = offers.find((offer) => /instock/i.test(textOf(offer.availability) ?? ""));
  return {
    title: textOf(product.name),
    image: textOf(things(product.image)[0]?.url ?? product.image),
    brand: textOf(product.brand),
    prices: priced.flatMap((offer) => numberOf(offer.price ?? offer.lowPrice) || []),
    currency: priced.map((offer) => textOf(offer.priceCurrency)).find(Boolean),
    rating: Math.round((500 * rating) / (numberOf(stars?.bestRating) || 5)) / 100 || undefined,
    reviews: numberOf(stars?.reviewCount ?? stars?.ratingCount),
    availability: textOf((inStock ?? offers[0])?.availability),
    condition: textOf(offers[0]?.itemCondition ?? product.itemCondition),
  };
}

function propertyOf(scope: ParentNode, name: string): string | undefined {
  const element = scope.querySelector(`[itemprop~="${name}"]`);
  return (
    tidy(element?.getAttribute("content") ?? element?.getAttribute("href") ?? element?.textContent) ||
    undefined
  );
}

export function fromMicrodata(scope: Element): Declared {
  const property = (name: string): string | undefined => propertyOf(scope, name);
  const name = [...scope.querySelectorAll('[itemprop~="name"]')].find(
    (element) => element.parentElement?.closest("[itemscope]") === scope,
  );
  return fromLinkedData({
    name: name?.getAttribute("content") ?? name?.textContent,
    brand: property("brand"),
    aggregateRating: {
      ratingValue: property("ratingValue"),
      bestRating: property("bestRating"),
      reviewCount: property("reviewCount") ?? property("ratingCount"),
    },
    offers: {
      price: property("price") ?? property("lowPrice"),
      priceCurrency: property("priceCurrency"),
      availability: property("availability"),
      itemCondition: property("itemCondition"),
    },
  });
}

/** The first content of each meta tag, by its name less the `og:` or `product:`. */
function metaTags(document: Document): Map<string, string> {
  const tags = [...document.querySelectorAll("meta[content]")].reverse();
  const nameOf = (tag: Element): string =>
    tag.getAttribute("property") ?? tag.getAttribute("name") ?? tag.getAttribute("itemprop") ?? "";
  return new Map(
    tags.map((tag) => [nameOf(tag).replace(/^(og|product):/, ""), tidy(tag.getAttribute("content"))]),
  );
}

export function fromOpenGraph({ meta }: StructuredData): Declared {
  const property = (name: string): string | undefined => meta.get(name);
  return fromLinkedData({
    name: property("title"),
    image: property("image"),
    brand: property("brand"),
    offers: {
      price: property("sale_price:amount") ?? property("price:amount"),
      availability: property("availability"),
      itemCondition: property("condition"),
    },
  });
}

/** Listings name their currency only deep in their JSON-LD, or in Shopify's start-up script. */
function scriptedCurrency(document: Document): string | undefined {
  const isShopify = document.getElementById("shopify-features") !== null;
  for (const script of document.querySelectorAll(isShopify ? `head script,${JSON_LD}` : JSON_LD)) {
    const code = /(?:"priceCurrency"|Shopify\.currency = \{"active") ?: ?"(\w+)"/.exec(
      script.textContent,
    )?.[1];
    if (code) return code;
  }
  return undefined;
}

export function structuredData(document: Document): StructuredData {
  const [nodes, meta] = [linkedData(document), metaTags(document)];
  const products = nodes
    .filter((node) => typesOf(node).some((type) => PRODUCT_TYPE.test(type)))
    .map(fromLinkedData);
  const currencies = [
    ...products.map((product) => product.currency),
    meta.get("price:currency"),
    meta.get("priceCurrency"),
    meta.get("currency"),
    scriptedCurrency(document),
  ];
  return {
    types: new Set([...nodes.flatMap(typesOf), `og:${meta.get("type")?.toLowerCase()}`]),
    products,
    meta,
    trail: things(nodes.find((node) => typesOf(node).includes("breadcrumblist"))?.itemListElement).flatMap(
      (crumb) => textOf(crumb.name ?? things(crumb.item)) ?? [],
    ),
    currency: currencies.find((code) => /^[a-z]{3}$/i.test(code ?? ""))?.toUpperCase(),
  };
}
