import { lineage } from "../dom";
import type { Run } from "../text";
import { isCloser, mendPrices } from "./mend";
import type { Notation } from "./notation";
import { isNamedPrice, type Role, roleOf } from "./roles";
import { bareAmount, signedAmounts, type Written } from "./written";

/** An amount of money on the page, with what it is for. */
export interface Mention {
  amount: number;
  currency: string | undefined;
  role: Role;
  element: Element;
  /** Its run's place among the mended runs. */
  index: number;
  /** The words that lead up to it. */
  before: string;
}

const LONGEST_PRICE_RUN = 90;
const LONGEST_LABEL = 40;
const MOST_LEVELS = 4;
const BARE_PRICE = /^\d[\d.,' ]*([.,]\d\d|[.,]?[-–]+|[.,' ]\d{3}|\d)\*?$/;

function isBarePrice(run: Run): boolean {
  return BARE_PRICE.test(run.text) && isNamedPrice(run.parent);
}

/** A quick test, run on all of a page's text: could this run be a price, or the sign of one? */
export function mayBePrice(run: Run, money: Notation): boolean {
  const { text } = run;
  if (text.length > LONGEST_PRICE_RUN) return false;
  return /[\d٠-٩]/.test(text)
    ? money.sign.test(text) || isBarePrice(run)
    : text.length < 8 && money.sign.test(text);
}

function amountsIn(runs: Run[], money: Notation): Written[][] {
  const signed = runs.map(({ text }) =>
    text.length <= LONGEST_PRICE_RUN && /\d/.test(text) ? signedAmounts(text, money) : [],
  );
  if (signed.some((found) => found.length)) return signed;
  return runs.map((run) => [(isBarePrice(run) && bareAmount(run.text, money)) || []].flat());
}

/** Every amount among the runs, which all lie inside `outer`. */
export function findMentions(pieces: Run[], outer: Element, money: Notation): Mention[] {
  const runs = mendPrices(pieces, money);
  const amounts = amountsIn(runs, money);
  const priced = runs.flatMap((run, index) => amounts[index]?.map(({ amount }) => ({ run, amount })) ?? []);

  /** The neighbouring run on one side, if it is a label that belongs to this one. */
  function label(run: Run, index: number, side: 1 | -1): string {
    const [next, beyond] = [runs[index + side], runs[index + 2 * side]];
    if (!next || next.text.length > LONGEST_LABEL || amounts[index + side]?.length) return "";
    const isMark = next.text.length === 1 && beyond && !amounts[index + 2 * side]?.length;
    if (!isCloser(next, run, beyond, true)) return "";
    return isMark ? (side > 0 ? `${next.text} ${beyond.text}` : `${beyond.text} ${next.text}`) : next.text;
  }

  return runs.flatMap((run, index) =>
    (amounts[index] ?? []).map(({ amount, currency, start, end }, nth, all) => {
      const inside = [
        run.text.slice(all[nth - 1]?.end ?? 0, start),
        run.text.slice(end, all[nth + 1]?.start),
      ];
      const [lead = "", tail = ""] = inside.map((text) => text.trim());
      const before = lead || (nth ? "" : label(run, index, -1));
      const after = tail.length > 1 || all[nth + 1] ? tail : `${tail} ${label(run, index, 1)}`.trim();
      const own = lineage(run.parent, outer, MOST_LEVELS).filter(
        (element, level) =>
          !level || !priced.some((other) => other.amount !== amount && element.contains(other.run.parent)),
      );
      const isProse = (lead + tail).replace(/[^ ]/g, "").length > 6;
      const isDeduction = nth === 0 && /(^|[ (])[-−–]$/.test(run.text.slice(0, start));
      const role = roleOf(before, after, own);
      const isAside = isDeduction || ((isProse || lead === "+") && role !== "shipping" && role !== "old");
      return { amount, currency, role: isAside ? "aside" : role, element: run.parent, index, before };
    }),
  );
}
