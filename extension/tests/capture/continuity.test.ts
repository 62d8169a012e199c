import fc from "fast-check";
import { expect, test } from "vitest";
import { continues } from "../../src/content/continuity";

const range = (first: number, count: number) => Array.from({ length: count }, (_, step) => `${first + step}`);
const SEEDED = { seed: 1 };

test("endless scrolling goes on with the list, at any address", () => {
  const size = fc.integer({ min: 1, max: 200 });
  const grows = (count: number, more: number, sameAddress: boolean) =>
    continues(range(0, count), range(0, count + more), sameAddress);
  fc.assert(fc.property(size, size, fc.boolean(), grows), SEEDED);
});

test("a virtual scroller goes on with the list in both directions", () => {
  const slides = (step: number) =>
    continues(range(0, 24), range(step, 24), true) && continues(range(step, 24), range(0, 24), true);
  fc.assert(fc.property(fc.integer({ min: 1, max: 23 }), slides), SEEDED);
});

test("a sponsored card that is swapped leaves the list as it is", () => {
  expect(continues(range(0, 24), ["ad", ...range(1, 23)], true)).toBe(true);
});

test.each([
  ["the next page", range(24, 24), true],
  ["a filter that keeps the first cards", range(0, 6), true],
  ["a filter that keeps the last cards", range(18, 6), true],
  ["a filter that brings other cards", ["3", "40", "7", "41"], true],
  ["a sort with an address of its own", range(0, 24).reverse(), false],
])("%s makes a new list", (_, after, sameAddress) => {
  expect(continues(range(0, 24), after, sameAddress)).toBe(false);
});
