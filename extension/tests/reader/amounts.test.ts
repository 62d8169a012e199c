import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { notation } from "../../src/reader/prices/notation";
import { bareAmount, signedAmounts } from "../../src/reader/prices/written";

const LOCALES = Object.entries({
  "en-US": "USD",
  "en-IN": "INR",
  "de-DE": "EUR",
  "de-CH": "CHF",
  "fr-FR": "EUR",
  "fr-CA": "CAD",
  "nl-NL": "EUR",
  "pt-BR": "BRL",
  "sv-SE": "SEK",
  "pl-PL": "PLN",
  "hu-HU": "HUF",
  "ru-RU": "RUB",
  "tr-TR": "TRY",
  "ja-JP": "JPY",
  "ko-KR": "KRW",
  "es-CL": "CLP",
  "en-KW": "KWD",
});
const REAL_PRICES = new URL("../../../../shared/data/pages/prices.jsonl", import.meta.url);

test("an amount written in a locale's own way reads back", () => {
  const property = fc.property(
    fc.constantFrom(...LOCALES),
    fc.integer({ min: 1, max: 1e9 }),
    ([locale, currency], units) => {
      const format = new Intl.NumberFormat(locale, { style: "currency", currency });
      const amount = units / 10 ** format.resolvedOptions().maximumFractionDigits;
      const text = format.format(amount).replace(/\s/g, " ");
      expect(signedAmounts(text, notation([currency])), text).toMatchObject([{ amount, currency }]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("any text gives only amounts that the server takes", () => {
  const texts = fc.string({ unit: fc.constantFrom(..."0199.,' -$€"), maxLength: 40 });
  const property = fc.property(texts, (text) =>
    signedAmounts(text, notation([])).every(({ amount }) => amount >= 0 && amount <= 1e12),
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("97% of real price strings are read right", ({ skip }) => {
  skip(!existsSync(REAL_PRICES), "../shared/data/pages/prices.jsonl is not here");
  const cases = readFileSync(REAL_PRICES, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const money = notation([]);
  const wrong = cases.filter(({ text, amount }) => {
    const tidied = (text ?? "").replace(/\s+/g, " ");
    return ((signedAmounts(tidied, money)[0] ?? bareAmount(tidied))?.amount ?? null) !== amount;
  });
  console.log(`${cases.length - wrong.length} of ${cases.length} price strings read right`);
  expect(wrong.length / cases.length).toBeLessThanOrEqual(0.03);
});
