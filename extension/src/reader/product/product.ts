import type { Offer } from "../../offer";
import { saysAddToCart } from "../buying";
import { best, commonAncestor, lineage } from "../dom";
import { badgesIn } from "../fields/badges";
import { asBrand } from "../fields/brand";
import { imageAddress, imageIn } from "../fields/image";
import { checkedOffer } from "../fields/offer";
import { ratingIn } from "../fields/rating";
import { productLink } from "../links";
import type { Grid } from "../listing/grids";
import { type Card, type Page, placeOf } from "../page";
import { pricing } from "../prices/choose";
import { type Declared, fromMicrodata, fromOpenGraph } from "../structured";
import { overlap, shownRuns, tidy } from "../text";
import { findHeading, type Heading } from "./heading";
import { findOwnPrice } from "./price";

/** A page read as one product's, with the evidence that it is. */
export interface Product {
  card: Card;
  isDeclared: boolean;
  hasBuyButton: boolean;
  /** Above 0 for a price that stands by the heading. */
  priceScore: number;
}

// A link to elsewhere is no button: a review's "Buy now" leads to someone else's shop.
const BUY_CONTROLS =
  'button,[type="submit"],[type="button"],[role="button"],a:is([href^="#"],[href^="java"],[href*="cart"],:not([href]))';
const LONGEST_BUTTON = 60;
const BADGE_RUNS = 40;

function findBuyButton(heading: Element, isOwn: (element: Element) => boolean): Element | undefined {
  const buttons = [...heading.ownerDocument.querySelectorAll(BUY_CONTROLS)].filter((button) => {
    const words = tidy(button.textContent) || (button.getAttribute("value") ?? button.ariaLabel ?? "");
    return words.length < LONGEST_BUTTON && saysAddToCart(words) && isOwn(button);
  });
  return best(buttons, (button) => lineage(commonAncestor(heading, button)).length);
}

/** What the page declares about the product that its heading names. Markup for any other is ignored. */
function declarations(page: Page, heading: Heading, isOwn: (element: Element) => boolean): Declared[] {
  const scopes = [...page.document.querySelectorAll('[itemtype$="/Product" i]')].filter(isOwn);
  const scope =
    scopes.find((element) => element.contains(heading.element)) ??
    (scopes.length === 1 ? scopes[0] : undefined);
  const { products } = page.structured;
  // A category's markup lists many products, and any of them may contain the category's name.
  const isAlone = new Set(products.map(({ title }) => title)).size === 1;
  const pageTitles = `${heading.text} ${isAlone ? page.document.title : ""}`;
  const agrees = ({ title = heading.text }: Declared): boolean =>
    overlap(title, pageTitles) >= 0.6 || (isAlone && overlap(heading.text, title) >= 0.6);
  return [...products.filter(agrees), ...(scope ? [fromMicrodata(scope)] : [])];
}

function stateOf(availability = "", condition = ""): Pick<Offer, "available" | "condition"> {
  return {
    available: /out ?of ?stock|soldout|discontinued|oos/i.test(availability)
      ? false
      : /in ?stock/i.test(availability) || undefined,
    condition: (["refurbished", "used", "new"] as const).find((word) =>
      condition.toLowerCase().includes(word),
    ),
  };
}

/** A product's own block can pass for a card, and gives itself away as the only one with a main heading. */
function otherProducts({ cards }: Grid): Element[] {
  const plain = cards.filter((card) => !card.querySelector("h1"));
  return plain.length === cards.length - 1 ? plain : cards;
}

/** The cards of `grids` show other products, so nothing in them is read. */
export function readProduct(page: Page, grids: Grid[]): Product | undefined {
  const others = new Set(grids.flatMap(otherProducts));
  const isOwn = (element: Element): boolean => {
    let at: Element | null = element;
    while (at && !others.has(at)) at = at.parentElement;
    return !at;
  };
  const heading = findHeading(page, isOwn);
  const link = productLink(page.url.href);
  if (!heading.text || !link) return undefined;
  const marked = declarations(page, heading, isOwn);
  const declared = [...marked, fromOpenGraph(page.structured)];
  const stated = <Key extends keyof Declared>(key: Key): Declared[Key] | undefined =>
    declared.find((source) => source[key] !== undefined)?.[key];
  const prices = declared.flatMap((source) => source.prices);
  const button = findBuyButton(heading.element, isOwn);
  // A lone product's markup vouches for an amount that the page shows, even under another name.
  const [lone, second] = page.structured.products;
  const own = findOwnPrice(
    page,
    heading.element,
    button,
    prices.concat((!second && lone?.prices) || []),
    isOwn,
  );
  const shown = own && own.score > (prices.length ? 1.5 : -1) ? own : undefined;

  const summary = shown
    ? commonAncestor(heading.element, shown.price.element)
    : (heading.element.parentElement ?? heading.element);
  const element = button ? commonAncestor(summary, button) : summary;
  const at = placeOf(heading.element, page);
  const runs = shownRuns(summary, page.runs.slice(at, at + BADGE_RUNS)).filter(
    ({ parent }) => !heading.element.contains(parent) && summary.contains(parent) && isOwn(parent),
  );
  const { auction, available, condition } = badgesIn(runs);
  const state = stateOf(stated("availability"), stated("condition"));
  const stars = stated("rating")
    ? { rating: stated("rating"), reviews: stated("reviews") }
    : [...others].some((card) => summary.contains(card))
      ? {}
      : ratingIn(summary, runs);
  const offer = checkedOffer({
    ...link,
    title: heading.text,
    image: imageAddress(stated("image"), page.base) ?? imageIn(element, page.base),
    brand: asBrand(stated("brand")),
    ...(shown
      ? pricing(shown.price, shown.nearby)
      : { price: prices[0], currency: prices[0] ? page.money.currency : undefined }),
    ...stars,
    auction,
    available: state.available ?? (button ? undefined : available),
    condition: state.condition ?? condition,
  });
  return {
    card: { element, offer },
    isDeclared: marked.length > 0,
    hasBuyButton: button !== undefined,
    priceScore: own?.score ?? -Infinity,
  };
}
