import { saysAddToCart } from "../buying";
import { attribute, best, commonAncestor, isRendered, lineage, select } from "../dom";
import { badgesIn } from "../fields/badges";

import { imageIn } from "../fields/image";
import { checkedOffer } from "../fields/offer";
import { ratingIn } from "../fields/rating";
import { productLink } from "../links";
import type { Grid } from "../listing/grids";
import { type Card, type Page, placeOf } from "../page";
import { pricing } from "../prices/choose";

import { shownRuns, tidy } from "../text";
import { declarations, declaredDetails, declaredPrices } from "./declared";
import { findHeading } from "./heading";
import { findOwnPrice } from "./price";

/** A page read as one product's, with the evidence that it is. */
export interface Product {
  card: Card;
  isDeclared: boolean;
  hasBuyButton: boolean;
  /** Above 0 for a price that stands by the heading. */
  priceScore: number;
  /** Whether a grid stands between the heading and the price, as on a listing with a featured product. */
  isPastGrid: boolean;
}

// A link to elsewhere is no button: a review's "Buy now" leads to someone else's shop.
const BUY_CONTROLS =
  'button,[type=submit],[type=button],[role=button],a:is([href^="#"],[href^=java],[href*=cart],:not([href]))';
const LONGEST_BUTTON = 60;
const BADGE_RUNS = 40;

function findBuyButton(heading: Element, isOwn: (element: Element) => boolean): Element | undefined {
  const buttons = select(heading.ownerDocument, BUY_CONTROLS).filter((button) => {
    const words = tidy(button.textContent) || attribute(button, "value") || attribute(button, "aria-label");
    return (
      words.length < LONGEST_BUTTON &&
      saysAddToCart(words) &&
      isOwn(button) &&
      (isRendered(button) || !isRendered(heading))
    );
  });
  return best(buttons, (button) => lineage(commonAncestor(heading, button)).length);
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
  const { products, meta } = page.structured;
  const marked = declarations(page, heading, isOwn);
  const prices = declaredPrices([...marked, meta], page);
  const button = findBuyButton(heading.element, isOwn);
  // A lone product's markup vouches for an amount that the page shows, even under another name.
  const vouched = products.length === 1 ? declaredPrices(products, page) : [];
  const own = findOwnPrice(page, heading.element, button, [...prices, ...vouched], isOwn);
  const shown = own && own.score > (prices.length ? 1.5 : -1) ? own : undefined;

  const summary = commonAncestor(
    heading.element.parentElement ?? heading.element,
    shown?.price.element ?? heading.element,
  );
  const element = commonAncestor(summary, button ?? summary);
  const at = placeOf(heading.element, page);
  const runs = shownRuns(summary, page.runs.slice(at, at + BADGE_RUNS)).filter(
    ({ parent }) => !heading.element.contains(parent) && summary.contains(parent) && isOwn(parent),
  );
  const gridAt = grids[0] ? placeOf(grids[0].cards[0], page) : 0;
  const { auction, available, condition } = badgesIn(runs);
  const offer = checkedOffer(
    { ...link, title: heading.text, image: imageIn(element, page.base), auction, condition },
    // Beside a buy button, "sold out" speaks of one size.
    button ? {} : { available },
    [...others].some((card) => summary.contains(card)) ? {} : ratingIn(summary, runs),
    declaredDetails([...marked, meta], page),
    shown
      ? pricing(shown.price, shown.nearby)
      : { price: prices[0], currency: prices[0] ? page.money.currency : undefined },
  );
  return {
    card: { element, offer },
    isDeclared: marked.length > 0,
    hasBuyButton: !!button,
    isPastGrid: at < gridAt && gridAt < (own ? placeOf(own.price.element, page) : 0),
    priceScore: own && (button || !own.isSlider) ? own.score : 0,
  };
}
