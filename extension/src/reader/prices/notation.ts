import { remember } from "../remember";
import { NUMBER } from "./amount";
import { CURRENCIES } from "./currencies";

/** How money is written on one page. */
export interface Notation {
  /** The page's own currency, where it is known. */
  currency: string | undefined;
  /** Matches a currency sign anywhere in a text. */
  sign: RegExp;
  /** Global. Groups: sign and number and a second sign; or number, cents and sign. */
  price: RegExp;
  currencyOf(sign: string): string | undefined;
}

const LETTER = "[A-Za-zÀ-ӿ]";
// Sold as names for start-ups and languages, so they tell no country.
const BORROWED_DOMAINS = /(?<!\.com)\.co$/;
const NAMED_DOLLAR = /(?:^|[($\d] ?)(USD|CAD|AUD|NZD|SGD|HKD|MXN)(?:$| ?[$)])/;

function currencyIn(country: string | undefined): string | undefined {
  return CURRENCIES.find(({ countries }) => country && countries.includes(country))?.code;
}

/** The currencies that a page's address, texts and language suggest, the likeliest first. */
export function likelyCurrencies(url: URL, language: string, texts: string[]): string[] {
  const labels = url.hostname.replace(BORROWED_DOMAINS, "").split(".");
  const [, first, second] =
    /^\/([a-z]{2})(?:[-_/]([a-z]{2}))?(?:\/|$)/.exec(url.pathname.toLowerCase()) ?? [];
  const [tongue = "", ...regions] = language.toLowerCase().split(/[-_]/);
  const subdomain = labels.length > 2 ? labels[0]?.split("-").pop() : undefined;
  // In /ar/ and ar.shop.com, "ar" is Arabic rather than Argentina when the page is in Arabic.
  const countries = [labels.at(-1), ...[second, first, subdomain].filter((code) => code !== tongue)];
  // One dollar named alone, as in "CAD $", is the shop's; several are a menu to choose from.
  const dollars = new Set(texts.flatMap((text) => (text.length < 40 && NAMED_DOLLAR.exec(text)?.[1]) || []));
  return [
    ...countries.map(currencyIn),
    dollars.size === 1 ? [...dollars][0] : undefined,
    ...[regions.at(-1), `:${tongue}`].map(currencyIn),
  ].flatMap((code) => code ?? []);
}

function signPattern(signs: string[]): string {
  const sorted = signs.sort((a, b) => b.length - a.length);
  const worded = sorted.filter((sign) => /[a-zÀ-ӿ]/i.test(sign));
  const [words, symbols] = [worded, sorted.filter((sign) => !worded.includes(sign))].map((some) =>
    some.join("|").replace(/[$.]/g, "\\$&"),
  );
  // eBay writes "US $5" and "C $5"; the letter in "Vitamin C $5" is no sign.
  return `(?<!${LETTER})(?:(?:US|AU|^C) \\$|${words})(?!${LETTER})|${symbols}`;
}

const notationFor = remember((codes): Notation => {
  const likely = codes.split(" ").flatMap((code) => CURRENCIES.find((entry) => entry.code === code) ?? []);
  const signs = [
    ...CURRENCIES.flatMap((entry) => entry.signs),
    ...likely.flatMap((entry) => entry.localSigns),
  ];
  const sign = signPattern([...new Set(signs)]);
  return {
    currency: likely[0]?.code,
    sign: new RegExp(sign),
    price: new RegExp(
      `(${sign}) ?(${NUMBER}|\\.\\d\\d)(?: ?([A-Z]{3})\\b)?|(${NUMBER}|^\\.\\d\\d)(?:[.,] ?[-–—]+)? ?(${sign})(\\d\\d\\b(?![.,]\\d)| \\d\\d$)?(?![.,]?\\d)(?: ?([A-Z]{3})\\b)?`,
      "g",
    ),
    currencyOf: remember((written) => {
      const compact = written.replace(" ", "");
      const local = likely.find((entry) => [...entry.signs, ...entry.localSigns].includes(compact));
      const users = CURRENCIES.filter((entry) => entry.signs.includes(compact));
      // A shop that names no other dollar, yen or rupee means the commonest; "kr" has no commonest.
      return (local ?? (compact.startsWith("kr") ? undefined : users[0]))?.code;
    }),
  };
});

export function notation(currencies: string[]): Notation {
  return notationFor([...new Set(currencies)].join(" "));
}
