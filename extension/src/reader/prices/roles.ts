import { lineage, namesOf } from "../dom";
import { remember } from "../remember";

/**
 * What an amount is for. `regular` is the price unless a lower one stands by it; `old` never is.
 * `second` is a price for some shoppers only, or before tax; `aside` is a saving, an instalment,
 * a unit price or a threshold.
 */
export type Role = "sale" | "plain" | "regular" | "old" | "second" | "shipping" | "aside";

const ending = (words: string): RegExp => new RegExp(`(?:^|[^a-zà-ÿа-я])(?:${words})[ :：.*(（]*$`);
const opening = (words: string): RegExp => new RegExp(`^[ *)）]*(?:${words})(?![a-zà-ÿа-я])`);

const SHIPPING =
  "shipping|delivery|postage|p&p|versand(?:kosten)?|lieferung|livraison|frais de port|env[ií]o|spedizione|frete|portes|verzend(?:ing|kosten)|dostawa|frakt|доставка|送料|配送料|배송비|運費";
const UNIT =
  "\\d*[.,]?\\d* ?(?:k?g|gr|m?l|cl|lbs?|oz|fl\\.? ?oz|ounce|count|ct|m[²2³]?|sq\\.? ?ft|ft|foot|lit(?:re|er|ro)|kilo(?:gramm?)?|meter|metre|sheet|load|serving|wash|100|кг|л)";
const PERIOD = "mo|mth|mon|month|monat|mtl|mois|mes|mês|mese|maand|mies|md|mån|wk|week|yr|year|day|мес|月|월";

const BEFORE: [Role, RegExp][] = [
  [
    "aside",
    ending(
      "(?:you )?sav(?:e|ings?)(?: up to| of)?|(?:sie )?sparen|spare|ersparnis|[ée]conom\\S+(?: de)?|ahorr\\S+|risparmi\\S*|bespaar|oszczędz\\S+|экономия|скидка|discount|rabatt|r[ée]duction|remise|coupon|rebate|cashback|extra|earn|get|over|above|under|below|up to|spend|orders? of|on|dès \\S+ d'achat|dont(?: [ée]co\\S*)?|[ée]co-?part\\S*|deposit|pfand|unit price|grundpreis|\\d+ ?(?:x|×|fois|cuotas|rate|raty|meses|payments|installments|instalments)(?: sin inter[eé]s(?:es)?| sem juros| sans frais)?(?: de| of| da)?|payments of|as low as \\d+|emi(?: from| starts at)?|tax|vat",
    ),
  ],
  ["shipping", ending(`(?<!free |gratis |kostenloser )(?:${SHIPPING})(?: from| ab| dès| desde| cost| fee)?`)],
  [
    "old",
    ending(
      "was|were|previous(?:ly| price)?|(?:old|list|original|typical|retail|compare at) price(?: was)?|list|typical|originally|orig|compare(?: at| to)?|comp\\. value|value|valued at|[rs]rp|msrp|m\\.r\\.p|mrp|uvp|statt|vorher|bisher|ursprünglich|alter preis|au lieu de|avant|ancien prix|prix (?:conseillé|initial|de référence|d'origine)|pvp?r|pvc|antes|precio (?:anterior|original|de lista)|prima|anziché|prezzo (?:consigliato|precedente|di listino)|adviesprijs|price reduced from|tidigare|ord\\.? ?pris|førpris|prp|参考(?:価格)?|過去価格|定価|原價|原价|定價|市價|정가",
    ),
  ],
  [
    "regular",
    ending(
      "reg(?:ular)?(?: price)?|normal(?:er preis|preis)?|prix (?:habituel|normal|régulier)|precio (?:habitual|regular|normal)|通常価格",
    ),
  ],
  [
    "second",
    ending(
      "members?(?: price)?|with (?:coupon|code|card)|used(?: from)?|open[- ]box(?: from)?|more buying choices|other offers|net(?:to)?|ex(?:cl)?\\.? (?:vat|tax|gst)|lowest(?: \\S+){0,6}|najniższa(?: \\S+){0,9}|total|subtotal",
    ),
  ],
  [
    "sale",
    ending(
      "now(?: only)?|(?:sale|current|special|our|your|deal|offer|final) price(?: is)?(?: now)?(?: from)?|jetzt|nur|maintenant|ahora|por|prix (?:soldé|promotionnel|réduit)|precio de oferta|特價|特价|售價|판매가|할인가",
    ),
  ],
];
const AFTER: [Role, RegExp][] = [
  [
    "aside",
    opening(
      `(?:/|per|pro|par|por|al|au|le|je|a|za|за) ?(?:${UNIT}|${PERIOD})|mtl|monthly|x ?\\d+|off|coupon|discount|rebate|savings?|saved|cash ?back|back|credit|rabatt|gespart|de (?:réduction|remise|descuento|desconto)|di sconto|korting|d'[ée]co\\S*|d'achat|offerts?|or more|(?:and|&) (?:up|above|under)|\\+$|以上|引き?|割引|할인|이상|적립`,
    ),
  ],
  ["shipping", opening(`(?:for |de |di )?(?:${SHIPPING})(?: (?:fee|estimate|cost))?[ .]*$`)],
  [
    "second",
    opening(
      "\\(?(?:ex(?:cl)?\\.? ?(?:vat|tax|gst|btw)|ht|netto|bez dph|\\+ ?iva|sin iva|with (?:coupon|code)|for members)",
    ),
  ],
  ["old", opening("value|msrp|rrp|uvp")],
];
const NAMED: [Role, RegExp][] = [
  [
    "old",
    /\b(del|s(?= |$)(?<=^s)|strike\w*|line through|crossed|barre|slashed|msrp|rrp|uvp|mrp|compare(?= at| price|$)|price compare|(old|was|previous|prev|before|original|origin|orig|list|retail|former|initial|market|non sale) ?price|price (\w+ )?(old|was|previous|before|original|list|retail|former)|oldprice|pseudoprice|streichpreis|old|was)\b/,
  ],
  [
    "aside",
    /\b(sav(e|ed|ings?)|(unit|base|ppu) price|price (per )?unit|per unit|install?ments?|monthly|financ\w+|klarna|affirm|afterpay|coupon|cashback|ecotax|eco part|discount (amount|badge|label)|points?)\b/,
  ],
  ["shipping", /\b(shipping|delivery|postage|logistics)\b/],
  [
    "sale",
    /\b((sale|sales|special|final|current|now|new|offer|discounted|actual|reduced|selling|promo) price|price (\w+ )?(sale|special|final|current|now|new|discounted|actual|reduced)|ins)\b/,
  ],
  ["regular", /\b(regular|standard|normal|reg)\b/],
];

const roleIn = (rules: [Role, RegExp][]): ((text: string) => Role | undefined) =>
  remember((text) => rules.find(([, words]) => words.test(text))?.[0]);
const [roleBefore, roleAfter, roleNamed] = [roleIn(BEFORE), roleIn(AFTER), roleIn(NAMED)];

/** `own` are the elements around the amount that hold no other, innermost first. */
export function roleOf(before: string, after: string, own: Element[]): Role {
  const [led, followed] = [
    before && roleBefore(before.toLowerCase()),
    after && roleAfter(after.toLowerCase()),
  ];
  if (led === "aside" || followed === "aside") return "aside";
  if (led === "shipping" || followed === "shipping") return "shipping";
  if (own.some((element) => getComputedStyle(element).textDecorationLine.includes("line-through")))
    return "old";
  const named = own.map((element) => roleNamed(namesOf(element))).find(Boolean);
  if (named === "old" && led !== "sale") return "old";
  return led || followed || named || "plain";
}

export function isNamedPrice(element: Element): boolean {
  return lineage(element, null, 3).some((at) =>
    /price|preis|prix|precio|prezzo|preco|prijs|pris|cena/.test(namesOf(at)),
  );
}
