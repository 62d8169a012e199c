import { attribute, select } from "../dom";
import { clip, joinRuns, type Run } from "../text";

const CANDIDATES = "[itemprop=brand],[class*=rand],[class*=endor],[class*=anufacturer],[data-testid*=rand]";
// `text-brand-500` is a colour, and `prime-brand-color` no brand either.
const NAMES_BRAND =
  /(?<!\b(text|bg|border|color|btn|fill)-)(brand|vendor|manufacturer)([-_]?(name|title|link|label))?( |__|$)/i;
const LONGEST_BRAND = 40;

/** Markup often holds a link's caption or a template's placeholder where the brand should be. */
export function asBrand(text: string | undefined): string | undefined {
  const brand = text?.replace(/^(by |(brand|vendor): ?)/i, "");
  return brand && brand.length <= LONGEST_BRAND && !/[:${]/.test(brand)
    ? clip(brand, LONGEST_BRAND)
    : undefined;
}

export function brandIn(card: Element, runs: Run[]): string | undefined {
  const element = select(card, CANDIDATES).find((candidate) =>
    ["itemprop", "class", "data-testid"].some((name) => NAMES_BRAND.test(attribute(candidate, name))),
  );
  return element && asBrand(joinRuns(runs.filter((run) => element.contains(run.parent))));
}
