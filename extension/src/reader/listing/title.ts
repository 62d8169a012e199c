import { attribute, best, lineage, namesOf, select } from "../dom";
import { photoIn } from "../fields/image";
import type { Notation } from "../prices/notation";
import { joinRuns, overlap, type Run, tidy, wordsOf } from "../text";
import { hrefOf } from "./link";

const TITLES =
  "h1,h2,h3,h4,h5,h6,[itemprop=name],[class*=itle],[class*=name],[class*=Name],[data-testid*=itle],[data-testid*=name]";
const TITLE_NAME = /^h\d|title|name|heading/;
const OTHER_NAME =
  /\b(brand|vendor|manufacturer|seller|shop name|store name|category|badge|swatch|colou?r|subtitle|sub title|price|rating|reviews?|button|btn|promo)\b/;
const STOCK_PHRASE =
  /^(add to|quick ?(view|shop|add|look)|(view|see|show|shop|buy|learn|read|choose|select) (now|more|all|details|product|options)|compare$|sale$|new$|sold out|best ?seller$|sponsored$|details$|opens in a new|wird in neuem|new listing$|neues angebot$)/i;
const FOR_SCREEN_READERS = /\b(sr only|visually ?hidden|clipped|offscreen|screen reader)\b/;

interface Candidate {
  text: string;
  weight: number;
  runs: Run[];
}

/** A card's title, and the runs that spell it. */
export function titleOf(
  card: Element,
  links: Element[],
  runs: Run[],
  money: Notation,
): Candidate | undefined {
  const isPrice = (text: string): boolean =>
    text.length < 30 && (text.length < 4 || /\d/.test(text)) && money.sign.test(text);
  const worded = runs.filter(({ text }) => !STOCK_PHRASE.test(text) && !isPrice(text));
  const photo = photoIn(card);
  const alt = tidy((photo?.querySelector("img") ?? photo)?.getAttribute("alt"));
  const labels = links.flatMap(
    (link) => tidy(attribute(link, "title") || attribute(link, "aria-label")) || [],
  );
  const echo = `${alt} ${labels.join(" ")} ${links[0] ? hrefOf(links[0]).replace(/\?.*/, "") : ""}`;

  const prices = runs.filter(({ text }) => isPrice(text));

  function fromElement(element: Element): Candidate | [] {
    const inside = worded.filter((run) => element.contains(run.parent));
    if (!inside.length) return [];
    const seen =
      inside.length > 1 ? inside.filter((run) => !FOR_SCREEN_READERS.test(namesOf(run.parent))) : [];
    const own = seen.length ? seen : inside;
    const names = namesOf(element);
    const isLinked = links.some((link) => link.contains(element) || element.contains(link));
    const isTitled = lineage(element, card, 2).some((at) => TITLE_NAME.test(namesOf(at)));
    const weight =
      (isTitled ? 2 : 0) +
      (/^h\d/.test(names) ? 1 : 0) +
      (isLinked ? 2 : 0) -
      (OTHER_NAME.test(names) ? 2.5 : 0) -
      (prices.some((run) => element.contains(run.parent)) ? 3 : 0) -
      0.4 * Math.max(own.length - 2, 0);
    return { text: joinRuns(own), weight, runs: own };
  }

  const longest = [...worded].sort((a, b) => b.text.length - a.text.length).slice(0, 3);
  const elements = new Set([...select(card, TITLES), ...links, ...longest.map((run) => run.parent)]);
  const candidates = [
    ...[...elements].flatMap(fromElement),
    ...[...labels, alt].map((text) => ({ text, weight: -1, runs: [] })),
  ].filter(({ text }) => /[^\d\s.,()%-]{2}/.test(text) && !STOCK_PHRASE.test(text));
  const title = best(candidates, ({ text, weight }) => {
    const length = Math.min(text.length, 40) / 20 - (text.length > 250 ? 2 : 0);
    return weight + length + (wordsOf(text).length > 1 ? 2 : 1) * overlap(text, echo);
  });
  // A title cut short on the card often stands whole in a link's or a photo's label.
  const stem = title && /^(.{10,}?) ?(\.\.\.|…)$/.exec(title.text)?.[1];
  const whole = stem && [...labels, alt].find((label) => label.startsWith(stem));
  return title && whole ? { ...title, text: whole } : title;
}
