/** Who sent a message, going only by what the browser says of it. */

import { shopOf } from "../addresses";
import { Failure } from "../failure";
import { shopAt } from "../reader/links";
import { readState } from "./database";
import { readableShops } from "./shops";
import { askTab } from "./tabs";

export interface ShopTab {
  tab: number;
  /** As offers name it: a marketplace's subdomains share one name. */
  shop: string;
}

export type Sender = { kind: "page" } | ({ kind: "content" | "panel" } & ShopTab);

const OWN_PAGES = ["/popup.html", "/welcome.html", "/shopper.html"];
const OWN_PROTOCOL = new URL(chrome.runtime.getURL("")).protocol;

/** The pass of the panel last admitted in each tab. It saves asking the tab for every message. */
const panelPasses = new Map<number, string>();

export async function identify(sender: chrome.runtime.MessageSender, pass = ""): Promise<Sender> {
  const url = new URL(sender.url ?? "about:blank");
  const isOurs = url.protocol === OWN_PROTOCOL;
  const isTop = !sender.frameId;
  if (isOurs && isTop && OWN_PAGES.includes(url.pathname)) return { kind: "page" };

  const tab = sender.tab?.id;
  const host = shopOf(isOurs ? sender.tab?.url : sender.url);
  if (
    tab !== undefined &&
    !sender.tab?.incognito &&
    host &&
    readableShops(await readState()).includes(host)
  ) {
    const shop = shopAt(host);
    if (!isOurs && isTop) return { kind: "content", tab, shop };
    if (isOurs && url.pathname === "/panel.html" && (await isMounted(tab, pass))) {
      return { kind: "panel", tab, shop };
    }
  }
  throw new Failure("forbidden", "Cartwise is not enabled here.");
}

/** Any page can embed panel.html, but only our content script knows the pass of the frame it mounted. */
async function isMounted(tab: number, pass: string): Promise<boolean> {
  if (panelPasses.get(tab) === pass) return true;
  if (!(await askTab(tab)("owns", pass).catch(() => false))) return false;
  panelPasses.set(tab, pass);
  return true;
}
