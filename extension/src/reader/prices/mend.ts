import { commonAncestor, namesOf } from "../dom";
import type { Run } from "../text";
import { asciiDigits } from "./amount";
import type { Notation } from "./notation";

const CENTS_NAME = /\b(sup|cents?|decimals?|fraction|penny|pence|superscript|mantissa)\b/;
const LONGEST_PIECE = 24;

/** Whether `middle` sits more tightly with `near` than with `far` in the tree; `tie` if alike. */
export function isCloser(middle: Run, near: Run, far: Run | undefined, tie: boolean): boolean {
  if (!far) return true;
  const [withNear, withFar] = [near, far].map((run) => commonAncestor(middle.parent, run.parent));
  return withNear === withFar ? tie : Boolean(withNear && withFar?.contains(withNear));
}

function areCents(whole: Run, cents: Run, { sign }: Notation): boolean {
  if (!/^\d\d\*?$/.test(cents.text.replace(sign, "").trim())) return false;
  if (!/(^|[^\d.,])\d+([.,' ]\d{3})*$/.test(whole.text.replace(sign, "").trim())) return false;
  if (sign.test(whole.text) && sign.test(cents.text)) return false;
  if (CENTS_NAME.test(namesOf(cents.parent))) return true;
  // With no name to go by, the two must make up an element of their own.
  const together = commonAncestor(whole.parent, cents.parent).textContent.replace(/\D/g, "");
  return together === (whole.text + cents.text).replace(/\D/g, "");
}

function joinDigits(left: Run, right: Run, money: Notation): string | undefined {
  if (left.text.length > LONGEST_PIECE || right.text.length > LONGEST_PIECE || !/\d/.test(left.text)) {
    return undefined;
  }
  const markFollows = /\d$/.test(left.text) && /^[.,]( ?\d|[-–]*$)/.test(right.text);
  if (markFollows || (/\d ?[.,]$/.test(left.text) && /^\d/.test(right.text))) {
    return left.text.replace(/ (?=[.,]$)/, "") + right.text.replace(/^([.,]) /, "$1");
  }
  if (!areCents(left, right, money)) return undefined;
  const [, whole = "", sign = ""] = /^(.*\d)(.*)$/.exec(left.text) ?? [];
  return `${whole}${/\.\d{3}$/.test(whole) ? "," : "."}${right.text}${sign}`;
}

/** Joins what a shop split for styling, so that `$`, `549`, `00` becomes the one run `$549.00`. */
export function mendPrices(runs: Run[], money: Notation): Run[] {
  const numbers: Run[] = [];
  for (const { text, parent } of runs) {
    const [left, run] = [numbers.at(-1), { text: asciiDigits(text), parent }];
    const joined = left && /^[\d.,]/.test(run.text) && joinDigits(left, run, money);
    if (left && joined) left.text = joined;
    else numbers.push(run);
  }
  const mended: Run[] = [];
  numbers.forEach((run, index) => {
    const [left, right] = [mended.at(-1), numbers[index + 1]];
    const sign = run.text.length <= LONGEST_PIECE && !/\d/.test(run.text) && money.sign.exec(run.text)?.[0];
    const before =
      sign && run.text.startsWith(sign) && left && /\d[.,]?[-–]*$/.test(left.text) ? left : undefined;
    const after = sign && run.text.endsWith(sign) && right && /^\d/.test(right.text) ? right : undefined;
    if (
      after &&
      (!before || isCloser(run, after, before, money.sign.test(before.text) || /[$£¥]/.test(run.text)))
    ) {
      after.text = run.text + after.text;
    } else if (before) {
      before.text += ` ${run.text}`;
      if (after && areCents(before, after, money) && /^(sup|small)$/.test(after.parent.localName)) {
        before.text = joinDigits(before, after, money) ?? before.text;
      }
    } else mended.push(run);
  });
  return mended;
}
