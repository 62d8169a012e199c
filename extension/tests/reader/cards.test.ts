import { describe, expect, test } from "vitest";
import { grid, PHOTO, repeat, useTab } from "./tab";

const tab = useTab();
const PRICE = '<span class="price">$20.00</span>';

async function firstOffer(body, url?, head = "") {
  return (await tab.read(head + grid(body), url)).offers[0];
}

describe("a card's price", () => {
  test.each([
    ["superscript cents", "<span>$549<sup>00</sup></span>", 549],
    ["sign, whole and cents apart", "<p><b>$</b><b>1,299</b><b>95</b></p>", 1299.95],
    ["a decimal mark of its own", "<p><b>$</b><b>25<i>.</i></b><b>18</b></p>", 25.18],
    ["cents after the sign", "<p>1 349€<sup>96</sup></p>", 1349.96],
    ["the sign raised with the cents", "<p>20<sup>€95</sup></p>", 20.95],
    ["the sign between whole and cents", "<p><b>20</b><b>€</b><sup>95</sup></p>", 20.95],
    ["a comma, then raised cents", "<p>1.299,<sup>50</sup> <b>€</b></p>", 1299.5],
    ["a dash for cents", "<p>349,– €</p>", 349],
    ["React's comments", "<p>$<!-- -->12<!-- -->.<!-- -->50</p>", 12.5],
    [
      "a screen reader's copy",
      '<span class="sr-only">$25.18</span><p aria-hidden="true">$25<sup>18</sup></p>',
      25.18,
    ],
    ["a count just before it", "<p><a>12</a><b>$25</b></p>", 25],
    ["a range", "<p>$10.00 – $24.00</p>", 10],
    ["a range with one sign", "<p>10,00 - 24,00 €</p>", 10],
    ["Arabic digits", "<p>١٢٩ ر.س</p>", 129],
    ["a sign drawn by a style sheet", '<p class="product-price">49.90</p>', 49.9],
    ["a unit price first", "<p>0,50 €/100 g</p><p>2,49 €</p>", 2.49],
    ["a unit price in pieces", "<p><b>$0.12</b><i>/</i><i>count</i></p><p>$26.97</p>", 26.97],
    ["goods sold by measure", "<p>£12.50 per metre</p>", 12.5],
    ["a monthly payment first", "<p>$41.62/mo</p><p>$999.00</p>", 999],
    ["instalments first", "<p>12x de <b>R$ 10,00</b></p><p>R$ 120,00</p>", 120],
    ["a saving first", "<p>Save <b>$5.00</b></p><p>$20.00</p>", 20],
    ["a wish list's button first", "<div><button>Save</button><b>$20.00</b></div>", 20],
    ["a coupon first", "<p>$5 off with coupon</p><p>-$2</p><p>$20.00</p>", 20],
    ["a price before tax first", "<p>£10.00 ex VAT</p><p>£12.00 inc VAT</p>", 12],
    ["other sellers' offers after it", "<p>99,99 €</p><a>16 offres dès 89,00 €</a>", 99.99],
    [
      "PrestaShop's wrapper",
      '<div class="product-price-and-shipping"><span class="price">19,90 €</span></div>',
      19.9,
    ],
    ["a hidden price first", '<p style="display:none">$1.00</p><p>$20.00</p>', 20],
    ["a wrapper without a box", '<p style="display:contents">$20.00</p>', 20],
  ])("survives %s", async (_, body, price) => {
    const offer = await firstOffer(body);
    expect([offer.price, offer.list_price]).toEqual([price, undefined]);
  });

  test.each([
    ["a del tag", "<del>$30.00</del> <ins>$20.00</ins>"],
    [
      "a style sheet",
      '<style>.x9 { text-decoration: line-through }</style><p class="x9">$30</p><p>Deal!</p><p>$20</p>',
    ],
    ["a class", '<b class="oldPrice">$30.00</b><i>-33%</i><b>$20.00</b>'],
    ["words", "<p>Was $30.00, now $20.00</p>"],
    ["a label beside it", "<p>$20.00</p><p><i>List:</i> <b>$30.00</b></p>"],
    ["a class, and no sign", '<b class="price-old">30.00</b><b>$20.00</b>'],
    ["a lower one, both with copies", "<p><b>$30</b><b>$30.00</b><b>$20</b><b>$20.00</b></p>"],
    ["standing next to a lower one", "<p><b>$30.00</b><b>$20.00</b></p>"],
    [
      "Shopify's labels",
      "<p><i>Regular price</i><b>$20.00</b></p><p><i>Regular price</i><s>$30.00</s><i>Sale price</i><b>$20.00</b></p>",
    ],
  ])("is told from an old price marked by %s", async (_, body) => {
    expect(await firstOffer(body)).toMatchObject({ price: 20, list_price: 30 });
  });

  test("takes no old price from a second seller's offer", async () => {
    const offer = await firstOffer(
      `<div>${PRICE}</div><div><p>Other option</p><s>$40.00</s><b>$25.00</b></div>`,
    );
    expect([offer.price, offer.list_price]).toEqual([20, undefined]);
  });

  test.each([
    ["<p>+$4.50 shipping</p>", 4.5],
    ["<p>Versand: 4,50 $</p>", 4.5],
    ["<p>Free shipping</p>", 0],
    ['<div class="delivery">FREE delivery <b>Mon, May 3</b> on $35 of items</div>', undefined],
    ["<p>Free shipping from $35</p>", undefined],
  ])("is kept apart from %s", async (note, shipping) => {
    const offer = await firstOffer(PRICE + note);
    expect([offer.price, offer.shipping]).toEqual([20, shipping]);
  });
});

test.each([
  ["$20", "https://shop.example/", "", "USD"],
  ["$20", "https://shop.com.au/", "", "AUD"],
  ["$20", "https://shop.example/en-ca/", "", "CAD"],
  ["$20", "https://shop.example/", '<html lang="es-MX">', "MXN"],
  ["$20", "https://shop.example/", "<p>NZD $</p>", "NZD"],
  ["$20", "https://shop.ca/", '<meta property="og:price:currency" content="USD">', "USD"],
  [
    "$20",
    "https://shop.example/",
    '<script id="shopify-features"></script><script>Shopify.currency = {"active":"SGD"}</script>',
    "SGD",
  ],
  ["$20 CAD", "https://shop.example/", "", "CAD"],
  ["C $20", "https://shop.example/", "", "CAD"],
  ["Vitamin C $20", "https://shop.example/", "", "USD"],
  ["20 kr", "https://shop.no/", "", "NOK"],
  ["20 kr", "https://shop.example/", "", undefined],
  ["20 Ft", "https://shop.hu/", "", "HUF"],
])("%s at %s %s is in %s", async (price, site, head, currency) => {
  const offer = await firstOffer(`<p>${price}</p>`, `${site}search?q=tent`, head);
  expect([offer.price, offer.currency]).toEqual([20, currency]);
});

const star = (name) => `<i class="icon ${name}"></i>`;

test.each([
  ['<i aria-label="4.5 out of 5 stars"></i><a>(1.2K)</a>', 4.5, 1200],
  ['<i title="4,5 von 5 Sternen"></i><a>1.234 Bewertungen</a>', 4.5, 1234],
  ["<p>5つ星のうち4.5</p>", 4.5, undefined],
  ['<p class="rating">9/10</p>', 4.5, undefined],
  ["<p>4.5 (120)</p>", 4.5, 120],
  ['<p class="rating"><b>5</b><b>(2)</b></p>', 5, 2],
  ['<p data-rating="4.5"></p>', 4.5, undefined],
  ['<p class="stars"><b style="width: 90%"></b></p>', 4.5, undefined],
  ['<p class="rating-result" title="90%"></p>', 4.5, undefined],
  ['<p class="stars-4-5"></p>', 4.5, undefined],
  [`<p class="rating">${["full", "full", "full", "half", "empty"].map(star).join("")}</p>`, 3.5, undefined],
  [`<p class="rating">${star("shape").repeat(5)}</p><p class="reviews">(4)</p>`, undefined, undefined],
  ['<p class="stars" aria-label="0 out of 5 stars"></p><p>0 reviews</p>', undefined, 0],
  ['<p aria-label="Slide 1 of 5"></p><p>Size 4/5</p>', undefined, undefined],
])("%s is %s stars from %s reviews", async (body, rating, reviews) => {
  const offer = await firstOffer(body + PRICE);
  expect([offer.rating, offer.reviews]).toEqual([rating, reviews]);
});

test.each([
  ["<p>Sponsored</p>", { sponsored: true }],
  ["<p>3 bids</p>", { auction: true }],
  ["<p>Ausverkauft</p>", { available: false }],
  ["<p>Pre-Owned</p>", { condition: "used" }],
  ["<p>Certified - Refurbished</p>", { condition: "refurbished" }],
  ['<p class="card__vendor">Alderwick</p>', { brand: "Alderwick" }],
  ['<p>New</p><p class="text-brand">Join us</p><p hidden>Sold out</p>', {}],
])("%s states %o and no more", async (body, stated) => {
  expect(await firstOffer(body + PRICE)).toEqual({
    id: "shop.example/products/tent-1",
    url: "https://shop.example/products/tent-1",
    shop: "shop.example",
    title: "Ridge Tent 1",
    image: "https://shop.example/photo.jpg",
    price: 20,
    currency: "USD",
    position: 1,
    ...stated,
  });
});

test("a label of sponsorship on every card marks none", async () => {
  const { offers } = await tab.read(grid(`${PRICE}<p style="opacity:0">Sponsored</p>`, 10));
  expect(offers.map((offer) => offer.sponsored)).toEqual(Array(10).fill(undefined));
});

test.each([
  [
    "a brand above it",
    '<a href="/brands/a"><h4 class="brand-name">Alderwick Outdoor</h4></a><a href="LINK">Ridge Tent</a>',
  ],
  [
    "a longer description",
    '<a href="LINK"><h3>Ridge Tent</h3></a><p>Light and roomy, for two people and all their gear</p>',
  ],
  ["a button first", '<a href="LINK">Quick view</a><p class="name">Ridge Tent</p>'],
  [
    "one link around everything",
    '<a href="LINK"><p>New</p><p>Ridge Tent</p><p>$20.00</p><p>3 colours</p></a>',
  ],
  [
    "a note for screen readers",
    '<a href="LINK"><h3>Ridge Tent<i class="sr-only">see this product</i></h3></a>',
  ],
  ["an ellipsis", '<a href="LINK" title="Ridge Tent"><h3>Ridge Tent…</h3></a>'],
  ["no text but the link's label", '<a href="LINK" aria-label="Ridge Tent"></a>'],
])("the title is found despite %s", async (_, body) => {
  const cards = repeat(
    3,
    (number) => `<div class="c">${PHOTO}${body.replace("LINK", `/p/${number}`)}${PRICE}</div>`,
  );
  expect((await tab.read(cards)).offers[0]).toMatchObject({
    title: "Ridge Tent",
    url: "https://shop.example/p/1",
  });
});

test.each([
  '<img class="lazy" src="/loading.svg" data-src="/real.jpg">',
  '<img src="data:image/gif;base64,R0" srcset="/real.jpg 200w, /big.jpg 800w">',
  '<img src="/badge.svg"><img src="/flag.png" width="16"><img src="/real.jpg">',
  "<p style=\"background-image: url('/real.jpg')\"></p>",
])("the picture is found in %s", async (picture) => {
  const cards = repeat(3, (number) => `<div>${picture}<a href="/p/${number}">Ridge Tent</a>${PRICE}</div>`);
  expect((await tab.read(cards)).offers[0].image).toBe("https://shop.example/real.jpg");
});

test("an overlong title is cut to what the server takes, between characters", async () => {
  const cards = repeat(
    3,
    (number) => `<div>${PHOTO}<a href="/p/${number}">abc${"⛺😀".repeat(600)}</a>${PRICE}</div>`,
  );
  const { title } = (await tab.read(cards)).offers[0];
  expect(title).toMatch(/^abc(⛺😀){332}⛺$/u);
});
