/** Keeps the content script on exactly the shops that may be read. */

import { shopOf, shopPatterns } from "../addresses";
import { shopAt } from "../reader/links";
import { readState, type State, writeState } from "./database";
import { askTab } from "./tabs";
import { forget } from "./trail";

const SCRIPT = { id: "content", js: ["content.js"] };

export function readableShops({ consented, pairing, paused, shops }: State): string[] {
  return consented && pairing && !paused ? shops : [];
}

const isGranted = (shop: string) => chrome.permissions.contains({ origins: shopPatterns(shop) });

/** Applies a change, then brings the shops, the registered script and the open tabs in line with the state. */
export function syncShops(change: (state: State) => Partial<State> = () => ({})): Promise<void> {
  return navigator.locks.request("shops", async () => {
    const before = await readState();
    const changed = change(before);
    const { shops: enabled, askedShop } = { ...before, ...changed };
    const wanted = [...new Set(askedShop ? [...enabled, askedShop] : enabled)].sort();
    const granted = await Promise.all(wanted.map(isGranted));
    const shops = wanted.filter((_, place) => granted[place]);
    const stillAsked = askedShop && !shops.includes(askedShop) ? askedShop : undefined;
    await writeState({ ...changed, shops, askedShop: stillAsked });
    await Promise.all(
      before.shops.filter((shop) => !shops.includes(shop)).map((shop) => forget(shopAt(shop))),
    );

    const readable = readableShops(await readState());
    await register(readable.flatMap(shopPatterns));
    // Not awaited: a tab that is frozen or shows a dialog answers only when it is back.
    for (const tab of await chrome.tabs.query({})) syncTab(tab, readable).catch(() => {});
  });
}

async function register(matches: string[]): Promise<void> {
  const { scripting } = chrome;
  const [registered] = await scripting.getRegisteredContentScripts();
  // It starts before the shop's scripts, so that none of theirs can hide a click from it.
  const script = { ...SCRIPT, matches, runAt: "document_start" as const };
  if (matches.length > 0) {
    await (registered
      ? scripting.updateContentScripts([script])
      : scripting.registerContentScripts([script]));
  } else if (registered) {
    await scripting.unregisterContentScripts();
  }
}

async function syncTab({ id, url, incognito }: chrome.tabs.Tab, readable: string[]): Promise<void> {
  if (id === undefined) return;
  if (!incognito && readable.includes(shopOf(url) ?? "")) {
    await chrome.scripting.executeScript({
      target: { tabId: id },
      files: SCRIPT.js,
      injectImmediately: true,
    });
  } else {
    await askTab(id)("stop");
  }
}

/** Takes shops off the list, and hands their permissions back. */
export async function disableShops(disabled: string[]): Promise<void> {
  await syncShops(({ shops }) => ({
    shops: shops.filter((shop) => !disabled.includes(shop)),
    askedShop: undefined,
  }));
  const serverHost = shopOf((await readState()).pairing?.server);
  for (const shop of disabled.filter((shop) => shop !== serverHost)) {
    // The browser refuses for the loopback hosts, which the manifest requires.
    await chrome.permissions.remove({ origins: shopPatterns(shop) }).catch(() => {});
  }
}
