import { commonAncestor, lineage } from "../dom";
import type { Run } from "../text";
import { isCloser, mendPrices } from "./mend";
import type { Notation } from "./notation";
import { isNamedPrice, type Role, roleInMarkup, roleInWords } from "./roles";
import { bareAmount, signedAmounts, type Written } from "./written";

/** An amount of money on the page, with what it is for. */
export interface Mention {
  amount: number;
  currency: string | undefined;
  role: Role;
  element: Element;
  /** Its place among the mentions, and its run's among the runs. */
  order: number;
  run: number;
  /** The words that lead up to it. */
  before: string;
  /** How many words of its own run we cannot account for. */
  strayWords: number;
}

const LONGEST_PRICE_RUN = 90;
const LONGEST_LABEL = 50;
const NEAR_RUNS = 5;
const MOST_LEVELS = 4;
const WORDS_OF_PROSE = 7;
const DIGIT = /[\d٠-٩۰-۹０-９]/;
const BARE_PRICE = /^\d[\d.,' ]*(\d|[.,][-–]+)\*?$/;

function isBarePrice(run: Run): boolean {
  return BARE_PRICE.test(run.text) && isNamedPrice(run.parent);
}

/** A quick test, run on all of a page's text: could this run be a price, or the sign of one? */
export function mayBePrice(run: Run, [before, after]: (Run | undefined)[], money: Notation): boolean {
  const { text } = run;
  if (text.length > LONGEST_PRICE_RUN) return false;
  if (DIGIT.test(text)) return money.sign.test(text) || isBarePrice(run);
  const touchesNumber = text.length < 12 && DIGIT.test(`${before?.text.slice(-3)}${after?.text[0]}`);
  return touchesNumber && money.sign.test(text);
}

/** Each run's amounts. A number without a sign counts as an old price, or where none near it has one. */
function amountsIn(runs: Run[], money: Notation): Written[][] {
  const signed = runs.map(({ text }) =>
    text.length <= LONGEST_PRICE_RUN && /\d/.test(text) ? signedAmounts(text, money) : [],
  );
  return runs.map((run, index) => {
    const isAlone = (): boolean =>
      !signed.slice(Math.max(index - NEAR_RUNS, 0), index + NEAR_RUNS).flat().length;
    const isBare = isBarePrice(run) && (isAlone() || /struck|regular/.test(`${roleInMarkup([run.parent])}`));
    return isBare
      ? [bareAmount(run.text, money.currency ?? signed.flat()[0]?.currency) ?? []].flat()
      : (signed[index] ?? []);
  });
}

/** The run next to a price on one side, if it is that price's label rather than its neighbour's. */
function labelOf(runs: Run[], amounts: Written[][], index: number, side: 1 | -1): string {
  const [price, next, beyond] = [runs[index], runs[index + side], runs[index + 2 * side]];
  if (!price || !next || next.text.length > LONGEST_LABEL || amounts[index + side]?.length) return "";
  const isPhrase =
    commonAncestor(price.parent, next.parent).textContent.replace(/\s+/g, "").length < 2 * LONGEST_LABEL;
  // The "Save" on a button is a wish list's.
  if (
    !isPhrase ||
    next.parent.closest("button") !== price.parent.closest("button") ||
    !isCloser(next, price, beyond, true)
  )
    return "";
  // A mark alone, as the slash of "/ kg", says nothing without the run beyond it.
  const words =
    next.text.length === 1 && beyond && !amounts[index + 2 * side]?.length
      ? [next.text, beyond.text]
      : [next.text];
  return (side > 0 ? words : words.reverse()).join(" ");
}

function settleRole(inWords: Role | undefined, inMarkup: Role | undefined): Role {
  const wordsWin = inMarkup !== "struck" || inWords === "aside" || inWords === "shipping";
  return (wordsWin ? inWords : undefined) ?? inMarkup ?? "plain";
}

/** Every amount among the runs, which all lie inside `outer`. */
export function findMentions(pieces: Run[], outer: Element, money: Notation): Mention[] {
  const runs = mendPrices(pieces, money);
  const amounts = amountsIn(runs, money);
  const all = runs.flatMap(
    ({ text, parent }, run) =>
      amounts[run]?.map((written) => ({ ...written, text, element: parent, run })) ?? [],
  );
  return all.map(({ amount, currency, start, end, text, element, run }, order) => {
    const [previous, next] = [all[order - 1], all[order + 1]].map((other) =>
      other?.run === run ? other : undefined,
    );
    const lead = text.slice(previous?.end ?? 0, start).trim();
    const tail = text.slice(end, next?.start).trim();
    const before = lead || (previous ? "" : labelOf(runs, amounts, run, -1));
    const after = tail.length > 1 || next ? tail : `${tail} ${labelOf(runs, amounts, run, 1)}`.trim();
    const own = lineage(element, outer, MOST_LEVELS).filter(
      (around, level) =>
        !level || !all.some((other) => other.amount !== amount && around.contains(other.element)),
    );
    const inWords = roleInWords(before, after);
    const strayWords = inWords ? 0 : (`${lead} ${tail}`.match(/[^\s\d!-/:-@]+/g)?.length ?? 0);
    // "-$5" is a deduction and "+$5" a surcharge, but "$5 - $9" is a range.
    const isSigned = !previous && /(^|[ (])[-−+]$/.test(text.slice(0, start));
    const isAside = inWords
      ? inWords === "unit" && before.endsWith("(")
      : isSigned || strayWords >= WORDS_OF_PROSE;
    const settled = settleRole(inWords, roleInMarkup(own));
    // In a block named for delivery, an amount among other words is a threshold more often than a fee.
    const role = isAside || (settled === "shipping" && strayWords) ? "aside" : settled;
    return { amount, currency, role, element, order, run, before, strayWords };
  });
}
