import { expect, test } from "vitest";
import { serverAddress, shopOf, shopPatterns } from "../../src/addresses";

test.each([
  [" 127.0.0.1:8420/ ", "http://127.0.0.1:8420"],
  ["\u00a0HTTP://LocalHost:8420\r\n", "http://localhost:8420"],
  ["[::1]:8420", "http://[::1]:8420"],
  ["cartwise.example", "https://cartwise.example"],
  ["https://home.example/cartwise/?tab=1#top", "https://home.example/cartwise"],
])("%j is the server %s", (typed, address) => {
  expect(serverAddress(typed)).toBe(address);
});

test.each(["http://192.168.1.5:8420", "http://127.0.0.1.example", "http://notlocalhost"])(
  "%s is refused as plain HTTP to another machine",
  (typed) => expect(() => serverAddress(typed)).toThrow("Plain HTTP"),
);

test.each(["", "my server", "ftp://home.example", "https://ana:secret@home.example"])(
  "%j is no server's address",
  (typed) => expect(() => serverAddress(typed)).toThrow("is not a server's address"),
);

test("a shop's permission covers its www host and no other subdomain", () => {
  expect(shopOf("https://www.shop.example:8443/s?q=tent")).toBe("shop.example");
  expect(shopPatterns("shop.example")).toEqual(["*://shop.example/*", "*://www.shop.example/*"]);
  expect(shopOf("chrome://extensions")).toBeUndefined();
});
