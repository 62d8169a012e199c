import { expect, test } from "vitest";
import { isolated, price, webLink, when } from "../../src/ui/format";

test.each([
  [1299.5, "EUR", "de-DE", "1.299,50\u00a0€"],
  [400, "USD", "en-US", "$400"],
  [19.9, "CAD", "en-US", "CA$19.90"],
  [132999, "INR", "en-IN", "₹1,32,999"],
  [4.5, undefined, "en-US", "4.50"],
])("%d %s is written as %s writes it", (amount, currency, locale, text) => {
  expect(price(amount, currency, locale)).toBe(text);
});

test.each(["javascript:alert(1)", " JaVa\tScript:alert(1)", "data:text/html,x", "/relative", "", undefined])(
  "%s is no link",
  (link) => expect(webLink(link)).toBeUndefined(),
);

test("a shop's words cannot break out of their fence, or be cut within a letter", () => {
  expect(isolated("a\u2069\u202eb")).toBe("\u2068ab\u2069");
  expect(isolated("⛺🏕🏕", 2)).toBe("\u2068⛺🏕…\u2069");
});

test("a time from a clock that runs ahead is just now", () => {
  const now = Date.parse("2027-01-02T12:00:00Z");
  expect(when("2027-01-02T12:05:00Z", now)).toBe("just now");
  expect(when("2027-01-01T12:00:00+01:00", now)).toBe("1 day ago");
});
