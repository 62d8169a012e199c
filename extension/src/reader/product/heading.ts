import { best, isRendered, lineage, namesOf, select } from "../dom";
import type { Page } from "../page";
import { stated } from "../structured";
import { joinRuns, overlap, shownRuns } from "../text";

export interface Heading {
  element: Element;
  text: string;
}

const MOST_HEADINGS = 40;
const SHORTEST_NAME = 10;
const LONGEST_HEADING = 400;

/** The element that names the page's product: the one that best repeats the page's own titles. */
export function findHeading(
  { document, structured, runs }: Page,
  isOwn: (element: Element) => boolean,
): Heading {
  const titles = [
    stated("name", structured.products[0]),
    stated("title", structured.meta),
    document.title,
  ].flatMap((title) => title || []);
  const allTitles = titles.join(" ").toLowerCase();
  const said = (text: string): number =>
    allTitles.includes(text.toLowerCase()) ? 1 : overlap(text, allTitles);
  const mains = select(document, "h1");
  const echoes = runs
    .filter(
      ({ text }) =>
        text.length > 3 && titles.some((title) => 5 * text.length > title.length && title.includes(text)),
    )
    .map((run) => run.parent);
  const headings = [...new Set([...mains, ...echoes, ...select(document, "h2")].filter(isOwn))]
    .slice(0, MOST_HEADINGS)
    .map((element) => {
      const pieces = shownRuns(element);
      // Shops tuck an article number or a button into the heading.
      const echoed = joinRuns(pieces.filter(({ text }) => said(text) >= 0.5));
      return { element, text: echoed.length >= SHORTEST_NAME ? echoed : joinRuns(pieces) };
    })
    .filter(({ text }) => text.length > 1 && text.length < LONGEST_HEADING);
  const heading = best(headings, ({ element, text }) => {
    const isMain = element.localName === "h1";
    if (said(text) < 0.5 && !(isMain && mains.length < 4)) return -Infinity;
    const covered = Math.max(
      0,
      ...titles.map((title) => (title.includes(text) ? text.length / title.length : overlap(title, text))),
    );
    const isChrome = lineage(element, null, 4).some((at) =>
      /^(nav|footer|a)\b|bread ?crumb|\blogo\b/.test(namesOf(at)),
    );
    const rank = isMain ? 2 : Number(/^h\d|title|name/.test(namesOf(element))) / 2;
    return rank + 2 * said(text) + 2 * covered - (isChrome ? 2 : 0) - (isRendered(element) ? 0 : 1.5);
  });
  return heading ?? { element: document.body, text: titles[0] ?? "" };
}
