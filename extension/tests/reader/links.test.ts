import fc from "fast-check";
import { expect, test } from "vitest";
import { offerId, productLink } from "../../src/reader/links";

// Ids are stored with every choice. Changing one of these forms splits a shopper's history.
test.each([
  [
    "amazon.de/B0ABCDE123",
    "https://www.amazon.de/Ridge-Zelt/dp/B0ABCDE123/ref=sr_1_3?qid=17",
    "https://www.amazon.de/sspa/click?spc=x&url=%2FRidge%2Fdp%2FB0ABCDE123%2Fref%3Dsspa",
    "https://aax-eu.amazon.de/x/c/token/https://www.amazon.de/gp/product/B0ABCDE123",
  ],
  [
    "ebay.co.uk/123456789012",
    "https://www.ebay.co.uk/itm/123456789012?hash=x",
    "https://m.ebay.co.uk/itm/tent/123456789012",
  ],
  [
    "walmart.com/12345678",
    "https://www.walmart.com/ip/Ridge-Tent/12345678?from=/search",
    "https://www.walmart.com/sp/track?rd=https%3A%2F%2Fwww.walmart.com%2Fip%2F12345678",
  ],
  [
    "shop.example/products/ridge",
    "https://www.shop.example/collections/tents/products/ridge?variant=4&_pos=1",
    "http://shop.example/products/ridge/#reviews",
  ],
  [
    "shop.example/index.php?product_id=42",
    "https://shop.example/index.php?route=product/product&path=20&product_id=42",
    "https://shop.example/index.php?product_id=42&search=tent&route=product/product",
  ],
  [
    "shop.example/view?x=7",
    "https://shop.example/view?x=7&gclid=abc",
    "https://shop.example/view;jsessionid=A1?x=7",
  ],
  ["shop.example#/item/7", "https://shop.example/#/item/7?from=search"],
])("%s is the id of all its addresses", (id, ...links) => {
  expect(links.map(offerId)).toEqual(links.map(() => id));
});

test.each([
  "https://shop.example/goods/view?no=N",
  "https://shop.example/fiche.php?ref=N",
  "https://shop.example/store/12345?pid=N",
  "https://shop.example/en/our-product-detail?code=N",
  "https://shop.example/?p=N",
])("products that differ only in %s keep different ids", (link) => {
  expect(offerId(link.replace("N", "1"))).not.toBe(offerId(link.replace("N", "2")));
});

test("a link keeps the chosen variant, and loses tracking and credentials", () => {
  const link = productLink(
    "https://ana:secret@shop.example/products/ridge?utm_source=a&variant=4&fbclid=b&who=ana",
  );
  expect(link?.url).toBe("https://shop.example/products/ridge?variant=4");
});

test.each([
  "javascript:alert(1)",
  "data:text/html,x",
  "/relative",
  `https://shop.example/${"a".repeat(1001)}`,
])("%.30s has no id", (link) => expect(offerId(link)).toBeUndefined());

test("a cleaned link is a web address with the id of the original", () => {
  const links = fc.webUrl({ withQueryParameters: true, withFragments: true });
  const property = fc.property(links, (link) => {
    const { id, url } = productLink(link);
    expect(url).toMatch(/^https?:\/\//);
    expect(offerId(url)).toBe(id);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
