import type { Offer } from "../../offer";
import { isRendered } from "../dom";
import { badgesIn } from "../fields/badges";
import { brandIn } from "../fields/brand";
import { imageIn } from "../fields/image";
import { checkedOffer } from "../fields/offer";
import { ratingIn } from "../fields/rating";
import { productLink } from "../links";
import type { Page } from "../page";
import { currentPrice, pricing } from "../prices/choose";
import { findMentions } from "../prices/mentions";
import { shownRuns } from "../text";
import { hrefOf, mainLinks } from "./link";
import { titleOf } from "./title";

const PAID_LINK =
  /\/sspa\/|\/sp\/track|[/.](adclick|aclk|mclics)\b|[?&#](is_advertising|sponsored|is_?sponsored)=(true|1)/i;

function offerOn(card: Element, page: Page): Offer | undefined {
  const links = mainLinks(card);
  const href = links[0] && hrefOf(links[0]);
  const link = href && productLink(href, page.base);
  if (!link) return undefined;
  const runs = shownRuns(card);
  const title = titleOf(card, links, runs, page.money);
  if (!title) return undefined;
  const rest = runs.filter((run) => !title.runs.includes(run));
  const mentions = findMentions(rest, card, page.money);
  return checkedOffer(
    {
      ...link,
      title: title.text,
      image: imageIn(card, page.base),
      brand: brandIn(card, runs),
      sponsored: PAID_LINK.test(href) || undefined,
    },
    badgesIn(rest),
    pricing(currentPrice(mentions), mentions),
    ratingIn(card, rest),
  );
}

const lastRead = new WeakMap<Element, { state: string; offer: Offer | undefined }>();

/** The offer on one card, if it has a link and a title. A card is read again only once it has changed. */
export function readCard(card: Element, page: Page): Offer | undefined {
  const [link, photo] = [card.closest("a") ?? card.querySelector("a"), card.querySelector("img")];
  const state = [
    page.base,
    page.money.currency,
    link?.href,
    photo?.src,
    card.querySelectorAll("*").length,
    isRendered(card),
    card.textContent,
  ].join();
  const known = lastRead.get(card);
  if (known?.state === state) return known.offer;
  const offer = offerOn(card, page);
  lastRead.set(card, { state, offer });
  return offer;
}
