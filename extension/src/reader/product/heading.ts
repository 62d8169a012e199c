import { best, isRendered, lineage, metaContent, namesOf } from "../dom";
import type { Page } from "../page";
import { joinRuns, overlap, shownRuns } from "../text";

export interface Heading {
  element: Element;
  text: string;
}

const HEADINGS =
  'h1,h2,h3,[itemprop="name"],[id*="title" i],[class*="product" i][class*="title" i],[class*="product" i][class*="name" i]';
const MOST_HEADINGS = 80;
const LONGEST_HEADING = 400;

/** The element that names the page's product: the one that best repeats the page's own titles. */
export function findHeading(
  { document, structured, runs }: Page,
  isInCard: (element: Element) => boolean,
): Heading | undefined {
  const titles = [structured.products[0]?.title, metaContent(document, "og:title"), document.title].flatMap(
    (title) => title || [],
  );
  const lowered = titles.join("\n").toLowerCase();
  const echoes = runs.filter(
    ({ text }) =>
      text.length > 8 && text.length < lowered.length && titles.some((title) => title.includes(text)),
  );
  const elements = new Set([
    ...document.querySelectorAll("h1"),
    ...[...document.body.querySelectorAll(HEADINGS)].slice(0, MOST_HEADINGS),
    ...echoes.slice(0, 10).map((run) => run.parent),
  ]);
  const headings = [...elements]
    .filter((element) => element.textContent.trim().length < 4 * LONGEST_HEADING && !isInCard(element))
    .map((element) => ({ element, text: joinRuns(shownRuns(element)) }))
    .filter(({ text }) => text.length > 1 && text.length < LONGEST_HEADING);
  return best(headings, ({ element, text }) => {
    const said = lowered.includes(text.toLowerCase()) ? 1 : overlap(text, lowered);
    const covered = Math.max(
      0,
      ...titles.map((title) => (title.includes(text) ? text.length / title.length : overlap(title, text))),
    );
    if (!said && element.localName !== "h1") return -Infinity;
    const isChrome = lineage(element, null, 4).some((at) =>
      /^(nav|footer|a)\b|bread ?crumb|\blogo\b/.test(namesOf(at)),
    );
    const rank = element.localName === "h1" ? 2 : /^h\d/.test(element.localName) ? 0.4 : 0;
    return rank + 2 * said + 2 * covered - (isChrome ? 2 : 0) - (isRendered(element) ? 0 : 1.5);
  });
}
