import { commonAncestor, namesOf } from "../dom";
import type { Run } from "../text";
import { asciiDigits } from "./amount";
import type { Notation } from "./notation";

const CENTS_NAME = /\b(sup|cents?|decimals?|fraction|penny|pence|superscript|mantissa)\b/;
const DECIMALS = /^[.,]|^\D?\d\d?(?![\d.,])\D{0,8}$/;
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
  // With no name to go by, the two must make up an element of their own.
  const digits = (text: string): string => text.replace(/\D/g, "");
  const areAlone =
    digits(commonAncestor(whole.parent, cents.parent).textContent) === digits(whole.text + cents.text);
  return (
    CENTS_NAME.test(namesOf(cents.parent)) || (areAlone && /\d$/.test(whole.text) && /^\d/.test(cents.text))
  );
}

function joinDigits(left: Run, right: Run, money: Notation): string | undefined {
  const [, whole, mark, rest] = /^(.*\d) ?([.,]?)(.*)$/.exec(left.text) ?? [];
  if (!whole) return undefined;
  // The decimal mark may end the left run, start the right one, or be a run of its own.
  const decimals = /^[.,]( ?\d|[-–]*$)/.exec(mark + right.text);
  if (decimals && !rest) return whole + (mark + right.text).replace(/^(.) /, "$1");
  if (!areCents(left, right, money)) return undefined;
  const [, signBefore, cents, signAfter] = /(\D*)(\d\d)(.*)/.exec(right.text) ?? [];
  return [whole, /\.\d{3}$/.test(whole) ? "," : ".", cents, rest, signBefore, signAfter].join("");
}

/** Joins each sign that stands alone to the number beside it. */
function attachSigns(pieces: Run[], money: Notation): Run[] {
  const runs = pieces.map(({ text, parent }) => ({ text: asciiDigits(text), parent }));
  return runs.filter((run, index) => {
    const [left, right] = [runs[index - 1], runs[index + 1]];
    const sign = run.text.length <= LONGEST_PIECE && !/\d/.test(run.text) && money.sign.exec(run.text)?.[0];
    if (!sign) return true;
    const before = left && run.text.startsWith(sign) && /\d[.,]?[-–]*$/.test(left.text) ? left : undefined;
    const after = right && run.text.endsWith(sign) && /^\d/.test(right.text);
    const leads = /[$£¥]/.test(sign) || money.sign.test(before?.text ?? "");
    if (after && isCloser(run, right, before, leads)) right.text = run.text + right.text;
    else if (before) before.text += ` ${run.text}`;
    return !after && !before;
  });
}

/** Joins what a shop split for styling, so that `$`, `549`, `00` becomes the one run `$549.00`. */
export function mendPrices(pieces: Run[], money: Notation): Run[] {
  const mended: Run[] = [];
  for (const run of attachSigns(pieces, money)) {
    const left = mended.at(-1);
    const joined =
      left && left.text.length <= LONGEST_PIECE && DECIMALS.test(run.text) && joinDigits(left, run, money);
    if (joined) left.text = joined;
    else mended.push(run);
  }
  return mended;
}
