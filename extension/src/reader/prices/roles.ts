import { lineage, namesOf } from "../dom";
import { remember } from "../remember";

/**
 * What an amount is for. `regular` is the price unless a lower one stands by it; `struck` never is.
 * `second` is a price for some shoppers only, or before tax. `unit` is the price only of goods
 * sold by measure, which show no other. `aside` is a saving, an instalment or a threshold.
 */
export type Role = "sale" | "plain" | "regular" | "struck" | "second" | "unit" | "shipping" | "aside";

type Rule = [role: Role, ...words: string[]];

const SHIPPING =
  "shipping|delivery|postage|p&p|versand(kosten)?|lieferung|livraison|frais de port|env[ií]o|spedizione|frete|verzend(ing|kosten)|dostawa|frakt|доставка|配?送料|배송비|運費";
const PER = "/|per|pro|par|por|al|au|le|je|a|za|за";
const UNIT =
  "\\d*[.,]?\\d* ?(k?g|gr|m?l|cl|lbs?|oz|fl\\.? ?oz|ounce|count|ct|m[²2³]?|sq\\.? ?ft|ft|foot|lit(re|er|ro)|kilo(gramm?)?|meter|metre|sheet|load|serving|wash|100|кг|л)";
const PERIOD = "mo|mth|month|monat|mois|m[eê]se?|maand|mies|md|mån|wk|week|yr|year|day|мес|月|월";
const OFFERS = "offers?|angebote?|offres?|ofertas?|offert[ae]|点の";

const WORDS_BEFORE: Rule[] = [
  [
    "aside",
    "sav(e|ings?)( up to| of)?|sparen?|ersparnis|[ée]conom\\S+( de)?|ahorr\\S+|risparmi\\S*|bespaar|oszczędz\\S+|экономия|скидка",
    "discount|rabatt|r[ée]duction|remise|coupon|rebate|cashback|extra|earn|over|above|under|below|up to|spend|orders? of",
    "(free|grat\\S+|kostenlos\\S*|offerte?)( \\S+){0,6} (on|with|from|ab|dès|de|da|desde|vanaf)|^on",
    "dont|[ée]co-?part\\S*|deposit|pfand|unit price|grundpreis|payments of|emi( from| starts at)?",
    "\\d+ ?(x|×|fois|cuotas|rat[ey]|meses|payments|install?ments)( sin inter[eé]s(es)?| sem juros| sans frais)?( de| of| da)?",
  ],
  [
    "shipping",
    `(?<!free |gratis |kostenloser? |incl?\\. |inkl\\. |zzgl\\. |plus |\\+ )(${SHIPPING})( from| ab| dès| desde| cost| fee)?`,
  ],
  [
    "regular",
    "was|previous(ly| price)?|(old|list|original|typical|retail|regular|compare at) price( was)?|list|typical|originally|orig|reg(ular)?",
    "compare (at|to)|comp\\. value|valued at|price reduced from|[rs]rp|msrp|m\\.r\\.p|mrp",
    "uvp|statt|vorher|bisher|(alter|normaler|regulärer) preis|au lieu de|avant|ancien prix|prix (conseillé|initial|de référence|habituel|normal)",
    "pvpr|pvc|antes|precio (anterior|original|de lista|habitual|regular|normal)|anziché|prezzo (consigliato|precedente|di listino)",
    "adviesprijs|tidigare|ord\\.? ?pris|førpris|prp|(参考|過去|通常)価格|参考|定価|原價|原价|定價|市價|정가",
  ],
  [
    "second",
    "members?( price)?|with (coupon|code|card)|(used|open[- ]box)( from)?|total|subtotal|net(to)?|ex(cl)?\\.? (vat|tax|gst)",
    `(${OFFERS}) (from|ab|dès|desde|da)|(lowest|niedrigster|najniższa)( \\S+){0,9}`,
  ],
  [
    "sale",
    "now( only)?|(sale|current|special|our|your|deal|offer|final) price( is)?( now)?( from)?",
    "jetzt|nur|ahora|por|prix (soldé|promotionnel|réduit)|precio de oferta|特價|特价|售價|판매가|할인가",
  ],
];

const WORDS_AFTER: Rule[] = [
  [
    "aside",
    `(${PER}) ?(${PERIOD})|mtl|x ?\\d+|\\(\\d+[^)]*(${OFFERS})`,
    "off|[mb]illion|de (réduction|remise|descuento|desconto)|di sconto|d'[ée]co\\S*|d'achat|or more|of (items|qualifying)|以上|引き?|割引|할인|이상|적립",
    "(coupon|discount|rebate|savings?|saved|(cash ?)?back|credit|monthly|rabatt|gespart|korting|offerts?|(and|&) (above|under))\\W*$",
  ],
  ["unit", `(${PER}) ?(${UNIT})`],
  ["shipping", `(for |de |di )?(${SHIPPING})( (fee|estimate|cost))?[ .]*$`],
  [
    "second",
    "\\(?(ex(cl)?\\.? ?(vat|tax|gst|btw)|ht|netto|bez dph|\\+ ?iva|sin iva|with (coupon|code)|for members)",
  ],
  ["regular", "value|msrp|rrp|uvp"],
];

const NAMES: Rule[] = [
  ["struck", "^(del|s|strike)|line through"],
  [
    "regular",
    "strike\\w*|crossed|barred?|slashed|msrp|rrp|uvp|mrp|compare|old|was|previous|before|original|regular|standard",
    "(old|was|prev|origin|orig|list|retail|former|initial|market|reference|normal|reg|non sale) ?price|price (list|retail|normal)|priceold",
  ],
  [
    "aside",
    "sav(e|ed|ings?)|(unit|ppu) price|price unit|per unit|install?ments?|monthly|financ\\w+|klarna|affirm|afterpay",
    "coupon|cashback|ecotax|eco part|discount (amount|badge|label)",
  ],
  // PrestaShop wraps the price itself in "price-and-shipping".
  ["shipping", "(?<!and )(shipping|delivery|postage|logistics)"],
  [
    "sale",
    "(sales?|special|final|current|now|new|offer|discounted|actual|reduced|selling|promo) price|^ins",
    "price (\\w+ )?(sale|special|final|current|now|new|discounted|actual|reduced)",
  ],
];

function matcher(rules: Rule[], start: string, end: string): (text: string) => Role | undefined {
  const patterns = rules.map(([, ...words]) => new RegExp(`${start}(${words.join("|")})${end}`));
  return remember((text) =>
    text ? rules[patterns.findIndex((words) => words.test(text.toLowerCase()))]?.[0] : undefined,
  );
}

const roleBefore = matcher(WORDS_BEFORE, "(?<![a-zà-ÿа-я])", "[ :：.*(（]*$");
const roleAfter = matcher(WORDS_AFTER, "^[ *)）]*", "(?![a-zà-ÿа-я])");
const roleNamed = matcher(NAMES, "\\b", "\\b");

/** The role that the words around an amount give it. */
export function roleInWords(before: string, after: string): Role | undefined {
  const [led, followed] = [roleBefore(before), roleAfter(after)];
  return followed && followed !== "regular" && led !== "aside" ? followed : (led ?? followed);
}

/** The role that markup gives an amount. `own` are the elements around it that hold no other, innermost first. */
export function roleInMarkup(own: Element[]): Role | undefined {
  const roles = own.map((element) => roleNamed(namesOf(element)));
  const isStruck = own.some((element) =>
    getComputedStyle(element).textDecorationLine.includes("line-through"),
  );
  return isStruck || roles.includes("struck") ? "struck" : roles.find(Boolean);
}

export function isNamedPrice(element: Element): boolean {
  return lineage(element, null, 3).some((at) =>
    /price|preis|prix|pre[cz]+i?o|prijs|pris\b|cena/.test(namesOf(at)),
  );
}
