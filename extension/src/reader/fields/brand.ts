import { joinRuns, type Run } from "../text";

const CANDIDATES =
  '[itemprop="brand"],[class*="rand"],[class*="endor"],[class*="anufacturer"],[data-testid*="rand"]';
// `text-brand-500` is a colour, and `prime-brand-color` no brand either.
const NAMES_BRAND =
  /(?<!\b(text|bg|border|color|btn|fill)-)(brand|vendor|manufacturer)([-_]?(name|title|link|label))?( |__|$)/i;
const LONGEST_BRAND = 40;

/** Markup often holds a link's caption or a template's placeholder where the brand should be. */
export function asBrand(text: string | undefined): string | undefined {
  const brand = text?.replace(/^(by |(brand|vendor): ?)/i, "");
  return brand && brand.length <= LONGEST_BRAND && !/[:${]/.test(brand) ? brand : undefined;
}

export function brandIn(card: Element, runs: Run[]): string | undefined {
  const element = [...card.querySelectorAll(CANDIDATES)].find((candidate) =>
    ["itemprop", "class", "data-testid"].some((name) => NAMES_BRAND.test(candidate.getAttribute(name) ?? "")),
  );
  return element && asBrand(joinRuns(runs.filter((run) => element.contains(run.parent))));
}
