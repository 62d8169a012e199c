import { describe, expect, test } from "vitest";
import { grid, PHOTO, useTab } from "./tab";

const tab = useTab();
const ADDRESS = "https://shop.example/ridge-2?utm_source=mail";
const BUY = "<button>Add to cart</button>";
const page = (box, rest = "") =>
  `<title>Ridge 2 Tent | Shop</title><main>${PHOTO}<h1>Ridge 2 Tent</h1>${box}</main>${rest}`;
const declare = (product) =>
  `<script type="application/ld+json">${JSON.stringify({ "@type": "Product", name: "Ridge 2 Tent", ...product })}</script>`;

test.each([
  ["no markup at all", page(`<p>$129.00</p>${BUY}`)],
  ["related products below", page(`<p>$129.00</p>${BUY}`, grid(undefined, 12))],
  [
    "a cart total and a promise above",
    `<header><p class="minicart-price">$15.00</p><p>Free shipping over $50</p></header>${page(`<p>$129.00</p>${BUY}`)}`,
  ],
  [
    "instalments and a warranty",
    page(`<p>4 payments of $32.25</p><p>$129.00</p><p class="warranty">$9.99</p>${BUY}`),
  ],
  ["an old price first", page(`<p class="price"><s>$159.00</s> $129.00</p>${BUY}`)],
  ["a larger price further down", page(`<p>Pegs $5.00</p><p style="font-size:32px">$129.00</p>${BUY}`)],
  [
    "markup that is out of date",
    declare({ offers: { price: 149 } }) + page(`<p class="price">$129.00</p>${BUY}`),
  ],
  [
    "markup for another product",
    declare({ name: "Camp Stove", offers: { price: 30 } }) + page(`<p>$129.00</p>${BUY}`),
  ],
  ["broken markup", `<script type="application/ld+json">{"@type":</script>${page(`<p>$129.00</p>${BUY}`)}`],
  [
    "a price in its markup only",
    declare({ offers: [{ price: "129.00", priceCurrency: "USD" }] }) + page(BUY),
  ],
  [
    "a price in Open Graph only",
    `<meta property="og:type" content="product"><meta property="product:price:amount" content="129"><meta property="product:price:currency" content="USD">${page(BUY)}`,
  ],
  [
    "its name in no heading",
    `<title>Ridge 2 Tent | Shop</title><h1 class="logo">Shop</h1><p>Ridge 2 Tent</p><p class="price">$129.00</p>${BUY}`,
  ],
  ["a sign-in form in its menu", `<header><input type="password"></header>${page(`<p>$129.00</p>${BUY}`)}`],
])("a product page is read with %s", async (_, html) => {
  expect(await tab.read(html, ADDRESS)).toMatchObject({
    kind: "product",
    offers: [
      {
        id: "shop.example/ridge-2",
        url: "https://shop.example/ridge-2",
        title: "Ridge 2 Tent",
        price: 129,
        currency: "USD",
      },
    ],
  });
});

test("details come from JSON-LD, and the task from the breadcrumbs", async () => {
  const markup = declare({
    brand: { "@type": "Brand", name: "Alderwick" },
    image: ["/ridge.jpg"],
    aggregateRating: { ratingValue: 9, bestRating: 10, reviewCount: "1,204" },
    review: [{ reviewRating: { ratingValue: 2 } }],
    offers: { price: 129, availability: "https://schema.org/OutOfStock", itemCondition: "UsedCondition" },
  });
  const crumbs =
    '<nav aria-label="Breadcrumb"><a>Home</a><a>Tents</a><a>Alderwick</a><b>Ridge 2 Tent</b></nav>';
  expect(await tab.read(markup + crumbs + page("<p>$129.00</p>"), ADDRESS)).toMatchObject({
    task: "Tents",
    offers: [
      {
        brand: "Alderwick",
        image: "https://shop.example/ridge.jpg",
        rating: 4.5,
        reviews: 1204,
        available: false,
        condition: "used",
      },
    ],
  });
});

test("microdata is read, but not that of a review", async () => {
  const html = `<div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Ridge 2 Tent</h1>
    <p itemscope itemtype="https://schema.org/Review"><meta itemprop="ratingValue" content="1"></p>
    <p itemscope itemtype="https://schema.org/AggregateRating"><meta itemprop="ratingValue" content="4.5"></p>
    <p itemscope itemtype="https://schema.org/Offer"><meta itemprop="price" content="129"><meta itemprop="priceCurrency" content="EUR"></p>${BUY}</div>`;
  expect((await tab.read(html, ADDRESS)).offers).toMatchObject([
    { price: 129, currency: "EUR", rating: 4.5 },
  ]);
});

test("an unavailable product borrows no price from the carousel", async () => {
  const html = declare({}) + page(`<p>Sold out</p>`, `<div class="carousel">${grid()}</div>`);
  const { offers } = await tab.read(html, "https://shop.example/products/ridge-2");
  expect(offers.map(({ price, available }) => [price, available])).toEqual([[undefined, false]]);
});

test("the product's element holds its price and its buy button", async () => {
  await tab.read(page(`<p>$129.00</p><form>${BUY}</form>`, "<footer>Contact</footer>"), ADDRESS);
  expect(
    await tab.evaluate((url) => reader.readPage(document, url).cards[0].element.localName, ADDRESS),
  ).toBe("main");
});

describe("a private page", () => {
  const isPrivate = (url) => tab.evaluate((address) => reader.isPrivatePage(document, address), url);

  test("is known by its address", async () => {
    await tab.read(grid());
    const paths = [
      "/cart",
      "/en-gb/basket",
      "/checkouts/c/1",
      "/my-account/orders",
      "/ap/signin",
      "/gp/css/order-history",
      "/warenkorb",
      "/index.php?route=checkout/cart",
      "/#/login",
    ];
    for (const path of paths) expect(await isPrivate(`https://shop.example${path}`), path).toBe(true);
    expect(await isPrivate("https://pay.shop.example/")).toBe(true);
  });

  test("is not mistaken for goods with like names", async () => {
    await tab.read(grid());
    const paths = [
      "/golf-cart-cover",
      "/collections/cart",
      "/homme/chaussures/basket",
      "/men/wallet",
      "/search?q=checkout",
    ];
    for (const path of paths) expect(await isPrivate(`https://shop.example${path}`), path).toBe(false);
  });

  test.each([
    ["a password field", '<input type="password">'],
    ["a card number field", '<input autocomplete="cc-number">'],
    ["its heading", "<h1>Your Cart (2)</h1>"],
    ["its title", "<title>Order history | Shop</title>"],
  ])("is known by %s, and yields nothing", async (_, sign) => {
    expect(await tab.read(sign + grid())).toEqual({ kind: "none", offers: [] });
  });

  test("is not made by a cart drawer", async () => {
    expect((await tab.read(`<div class="cart-drawer"><h1>Your cart</h1></div>${grid()}`)).kind).toBe(
      "listing",
    );
  });
});
