/** What cannot be guessed about one of the largest marketplaces. */
export interface Marketplace {
  /** Matches its hosts; the match is the shop's name. */
  host: RegExp;
  /** Captures the product's number in a link. */
  product: RegExp;
  /** The shortest path that opens the product, before its number. Without it the link's own is kept. */
  path?: string;
  /** Selects the advertising blocks that stand among its cards, dressed like them. */
  advert?: string;
}

const MARKETPLACES: Marketplace[] = [
  {
    host: /\bamazon\.(com?\.)?[a-z]+$/,
    product: /\/(?:dp|gp\/product|gp\/aw\/d|gp\/offer-listing)\/([A-Z0-9]{10})\b/,
    path: "/dp/",
    advert: ".s-widget",
  },
  { host: /\bebay\.(com?\.)?[a-z]+$/, product: /\/itm\/(?:[^/?]+\/)?(\d{9,})/, path: "/itm/" },
  { host: /\b(walmart\.(com|ca)|samsclub\.com)$/, product: /\/ip\/(?:[^/?]+\/)?(\w{5,})(?:[?#]|$)/ },
  { host: /\betsy\.com$/, product: /\/listing\/(\d+)/, path: "/listing/" },
  { host: /\btarget\.com$/, product: /\/A-(\d+)/ },
  { host: /\baliexpress\.[a-z]+$/, product: /\/item\/(\d+)/ },
  { host: /\bmercadoli[bv]re\.(com\.)?[a-z]+$/, product: /(?:\/|searchVariation=)(M[A-Z]{2,3}-?\d{6,})/ },
];

export function marketplaceAt(hostname: string): Marketplace | undefined {
  return MARKETPLACES.find(({ host }) => host.test(hostname));
}
