import { describe, expect, test } from "vitest";
import { card, grid, PHOTO, repeat, SEARCH, useTab } from "./tab";

const tab = useTab();
const other = (number) => card(100 + number);
const numbers = ({ offers }) => offers.map((offer) => Number(/\d+$/.exec(offer.id)));

describe("the main grid is found", () => {
  test.each([
    ["beside a longer carousel", `<div class="carousel"><ul>${repeat(8, other)}</ul></div>${grid()}`],
    [
      "above recommendations",
      `${grid()}<section class="recently-viewed"><ul class="grid">${repeat(8, other)}</ul></section>`,
    ],
    [
      "above a list headed as suggestions",
      `${grid()}<div><h2>You may also like</h2><ol>${repeat(8, other)}</ol></div>`,
    ],
    ["under a menu full of products", `<nav><ul>${repeat(20, other)}</ul></nav>${grid()}`],
    ["beside a hidden tab", `<ul hidden>${repeat(8, other)}</ul>${grid()}`],
    [
      "beside a price filter",
      `<ul>${repeat(6, (n) => `<li><a href="?max=${n}">Under $${n}0</a></li>`)}</ul>${grid()}`,
    ],
    [
      "in rows, the last with one card",
      `<div><ul class="row">${repeat(2)}</ul><ul class="row">${card(3)}</ul></div>`,
    ],
    ["with a card that has no price", `<ul>${card(1)}${card(2, "<p>See price in cart</p>")}${card(3)}</ul>`],
    [
      "with a banner among its cards",
      `<ul>${repeat(2)}<li class="promo"><a href="/sale">${PHOTO}Deals from $5</a></li>${card(3)}</ul>`,
    ],
    ["with a photo yet to load", `<ul>${repeat(2)}${card(3).replace(PHOTO, "")}</ul>`],
    ["with each card a link", repeat(3, (n) => `<a href="/p/${n}">${PHOTO}<p>Ridge Tent</p><p>$20</p></a>`)],
    [
      "as a table",
      `<table>${repeat(3, (n) => `<tr><td>${PHOTO}<td><a href="/p/${n}">Ridge Tent</a><td>$20`)}</table>`,
    ],
    [
      "with priced variants on each card",
      `<ul>${repeat(3, (n) => card(n, `<p>$20</p><ul>${repeat(2, (v) => `<li><a href="/products/tent-${n}?variant=${v}">${PHOTO}Green</a> $2${v}</li>`)}</ul>`))}</ul>`,
    ],
  ])("%s", async (_, html) => {
    const reading = await tab.read(html);
    expect(numbers(reading)).toEqual([1, 2, 3]);
    expect(reading.offers.map((offer) => offer.position)).toEqual([1, 2, 3]);
  });

  test("in custom elements", async () => {
    const tiles = repeat(
      3,
      (n) =>
        `<product-tile><a href="/p/${n}">${PHOTO}Ridge Tent</a><sale-price>$20</sale-price></product-tile>`,
    );
    expect(numbers(await tab.read(`<product-list>${tiles}</product-list>`))).toEqual([1, 2, 3]);
  });

  test("without any photos", async () => {
    const rows = repeat(5, (n) => `<li><a href="/p/${n}">Hex bolt M${n}</a><b class="price">$2</b></li>`);
    expect(numbers(await tab.read(`<ul>${rows}</ul>`))).toEqual([1, 2, 3, 4, 5]);
  });

  test("on a category that declares itself a product", async () => {
    const markup = { "@type": "Product", name: "Tents", offers: { "@type": "AggregateOffer", lowPrice: 20 } };
    const html = `<script type="application/ld+json">${JSON.stringify(markup)}</script><h1>Tents</h1>${grid(undefined, 12)}`;
    expect((await tab.read(html, "https://shop.example/tents")).kind).toBe("listing");
  });

  test("above a featured product with its own buy button", async () => {
    const html = `<h1>Tents</h1>${grid(undefined, 6)}<div><b class="price">$99</b><button>Add to cart</button></div>`;
    expect((await tab.read(html, "https://shop.example/tents")).kind).toBe("listing");
  });

  test("under a price slider", async () => {
    const html = `<a href="/cart">Cart</a><h1>Tents</h1><p class="price-range"><b>$10</b> - <b>$900</b></p>${grid(undefined, 12)}`;
    expect((await tab.read(html, "https://shop.example/tents")).kind).toBe("listing");
  });
});

test("a second reading sees appended cards and a changed price", async () => {
  await tab.read(`<main>${grid()}</main>`);
  await tab.evaluate(
    (more) => {
      document.querySelector("main").insertAdjacentHTML("beforeend", more);
      document.querySelector(".price").textContent = "$15.00";
    },
    `<ul class="grid">${card(4)}${card(5)}</ul>`,
  );
  const reading = await tab.readAgain();
  expect(numbers(reading)).toEqual([1, 2, 3, 4, 5]);
  expect(reading.offers[0].price).toBe(15);
});

test("a long list is read in slices to the same result, up to the server's limit, and left unchanged", async () => {
  const whole = await tab.read(grid(undefined, 520));
  const [offers, isUnchanged] = await tab.evaluate(async (url) => {
    const before = document.body.innerHTML;
    document.body.innerHTML = before;
    const { cards } = await reader.readPageInSlices(document, url);
    return [cards.map(({ offer }) => offer), document.body.innerHTML === before];
  }, SEARCH);
  expect(offers).toHaveLength(500);
  expect(offers).toEqual(whole.offers);
  expect(isUnchanged).toBe(true);
});

test.each([
  ["/s?s=price-asc&k=2+person+tent", "<h1>Results</h1>", "2 person tent"],
  ["/?s=tent&post_type=product", "", "tent"],
  ["/recherche/sac%20de%20couchage/", "", "sac de couchage"],
  ["/#/search?query=stove", "", "stove"],
  ["/find", "<h1>24 results for “camp stove”</h1>", "camp stove"],
  ["/c/12", "<h1>Sleeping Bags <small>(48)</small></h1>", "Sleeping Bags"],
  ["/c/12", "<h1><i>Collection:</i> Lanterns</h1>", "Lanterns"],
  ["/c/12", '<h1>Shop</h1><nav class="breadcrumbs"><a>Home</a><a>Stoves</a></nav>', "Stoves"],
  ["/camp-chairs", "<title>Buy the best camp chairs online | Shop</title>", "camp chairs"],
  [
    "/shop",
    "<title>Shop – Fernhollow</title><meta property='og:site_name' content='Fernhollow'><h1>Shop All</h1>",
    undefined,
  ],
  ["/", "<h1>Gear for every trail</h1>", undefined],
])("the task at %s with %s is %s", async (path, head, task) => {
  const reading = await tab.read(head + grid(), `https://shop.example${path}`);
  expect([reading.kind, reading.task]).toEqual(["listing", task]);
});

const article = '<script type="application/ld+json">{"@type": "NewsArticle"}</script>';

test.each([
  [
    "headlines about money",
    repeat(6, (n) => `<article>${PHOTO}<a href="/news/${n}">Firm raises $${n}0 million</a></article>`),
  ],
  [
    "deals at other shops",
    repeat(6, (n) => `<div>${PHOTO}<a href="https://other.example/p/${n}">Ridge Tent</a><p>$20</p></div>`),
  ],
  [
    "homes",
    repeat(
      6,
      (n) =>
        `<div>${PHOTO}<a href="/home/${n}">${n} Elm St</a><p>$500,000</p><p>3 beds</p><p>2 baths</p></div>`,
    ),
  ],
  ["a cart at an address we do not know", grid("<p>$20</p><button>Remove</button>")],
  ["products in a menu only", `<nav>${grid()}</nav><h1>About us</h1>`],
  [
    "a review with a link to buy",
    `${article}<h1>Ridge Tent review</h1><p class="price">$129</p><a href="/out/7">Buy now</a>`,
  ],
  ["a table of fees", "<h1>Postage</h1><table><tr><td>Letter<td>$1.20<tr><td>Parcel<td>$6.00</table>"],
  ["an empty page", ""],
])("nothing is read from %s", async (_, html) => {
  expect(await tab.read(html, "https://site.example/page")).toEqual({ kind: "none", offers: [] });
});
