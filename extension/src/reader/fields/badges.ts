import type { Offer } from "../../offer";
import { remember } from "../remember";
import { joinRuns, type Run } from "../text";

type Badges = Pick<Offer, "sponsored" | "auction" | "available" | "condition" | "shipping">;

const LONGEST_BADGE = 50;
const THRESHOLD = /\b(on|over|ab|dès) ?[$£€]?\d/;

const BADGES: [RegExp, Badges][] = [
  [
    /^((sponsored|promoted)( \S+){0,2}|ad|ad (by|from) .*|advertisement|gesponsert|gesponsord|anzeige|werbung|sponsoris[ée]e?|annonce|publicit[ée]|patrocinado|promocionado|publicidad|anuncio|anúncio|sponsorizzato|sponsorowane|sponsrad|sponset|sponsorlu|promovat|реклама|スポンサー|広告|pr|광고|廣告|广告|贊助|إعلان)$/,
    { sponsored: true },
  ],
  [
    /^\d+ (bids?|gebote?|enchères?|pujas?|offerte|biedingen)\b|^(current bid|starting bid|place bid|aktuelles gebot|startgebot|enchère actuelle|入札)/,
    { auction: true },
  ],
  [
    /^((temporarily|currently) )?(sold ?out|out of stock|unavailable|no longer available|discontinued)[.!]?$|^(ausverkauft|(derzeit )?nicht (verfügbar|lieferbar|auf lager)|épuisé|rupture( de stock)?|en rupture( de stock)?|indisponible|agotado|sin stock|no disponible|esgotado|indisponível|esaurito|non disponibile|uitverkocht|niedostępny|slutsåld|нет в наличии|売り切れ|在庫切れ|품절|售完|缺貨)[.!]?$/,
    { available: false },
  ],
  [
    /^(\S+ (- )?)?(refurbished|renewed|restored)$|^(\S+ (- )?)?(generalüberholt|reconditionné|reacondicionado|ricondizionato|recondicionado|整備済み品)$/,
    { condition: "refurbished" },
  ],
  [
    /^(used|pre-?owned|second[- ]hand|open[- ]box|gebraucht|d?'?occasion|usado|usato|tweedehands|używany|б\/у|中古|중고)( ?[-–:(].*)?$/,
    { condition: "used" },
  ],
  // A bare "New" marks a recent arrival, and says nothing of condition.
  [
    /^(brand new|new with(out)? (tags|box)|brandneu|neu mit etikett|neuf|totalmente nuevo|新品)$/,
    { condition: "new" },
  ],
  [
    /^\+? ?(free (standard |international )?(shipping|delivery|postage)|kostenlose[r]? (versand|lieferung)|gratis (versand|verzending|lieferung)|versandkostenfrei|livraison (gratuite|offerte)|env[ií]o gratis|frete grátis|spedizione gratuita|darmowa dostawa|送料無料|무료 ?배송)[.!]?$/,
    { shipping: 0 },
  ],
];

const badgeOf = remember((text) => {
  const label = text.toLowerCase().replace(/^[·|•\s]+|[·|•\s]+$/g, "");
  return BADGES.find(([words]) => words.test(label))?.[1];
});

/** What a card's short labels state. A title that mentions "used" states nothing. */
export function badgesIn(runs: Run[]): Badges {
  const stated = runs.map(({ text }, index) => {
    const badge = text.length <= LONGEST_BADGE ? badgeOf(text) : undefined;
    const isConditional = badge?.shipping === 0 && THRESHOLD.test(joinRuns(runs.slice(index + 1, index + 4)));
    return isConditional ? undefined : badge;
  });
  return Object.assign({}, ...stated.reverse());
}
