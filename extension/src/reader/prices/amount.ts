/** Digits with their grouping and decimal marks: 1,299.00, 1.299,00, 1 299, 1'299.50, 1,23,456, 119. 95. */
export const NUMBER = String.raw`(?:\d{1,3}(?: \d{3}(?!\d))+|\d+)(?:[.,'’]\d+)*(?:[.,] \d\d(?![\d%]|[.,]\d))?`;

const MAX_AMOUNT = 1e12;
const THREE_DECIMALS = /^(KWD|BHD|OMR|JOD|TND)$/;

/** The value of a number as a shop wrote it. Undefined for what is no amount, such as a date. */
export function parseAmount(written: string, currency = ""): number | undefined {
  const [, whole = "", mark, last = ""] = /^(.*?)(?:([.,])(\d+))?$/.exec(written.replace(/[ '’]/g, "")) ?? [];
  const groups = whole.split(/[.,]/);
  const repeatsMark = mark !== undefined && whole.includes(mark);
  const looksGrouped = /^[1-9]\d{0,2}$/.test(whole) && last.length === 3 && !THREE_DECIMALS.test(currency);
  if (groups.slice(1).some((group) => !/^\d{2,3}$/.test(group)) || (repeatsMark && last.length > 3)) {
    return undefined;
  }
  const isGrouping = looksGrouped || (repeatsMark && last.length === 3);
  const amount = Number(`${groups.join("")}${isGrouping ? "" : "."}${last}`);
  return amount <= MAX_AMOUNT ? amount : undefined;
}

/** Arabic, Persian and full-width digits as ASCII ones. */
export function asciiDigits(text: string): string {
  return text
    .replace(/[٠-٩۰-۹０-９]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[٬，](?=\d)/g, ",")
    .replace(/٫/g, ".");
}
