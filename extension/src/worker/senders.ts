/** Who sent a message, going only by what the browser says of it. */

import { shopOf } from "../addresses";
import { Failure } from "../failure";
import { shopAt } from "../reader/links";
import { readState } from "./database";
import { admit } from "./panels";
import { readableShops } from "./shops";

export interface ShopTab {
  tab: number;
  /** As offers name it: a marketplace's subdomains share one name. */
  shop: string;
}

export type Sender = { kind: "page" } | ({ kind: "content" | "panel" } & ShopTab);

const OWN_PAGES = ["/popup.html", "/welcome.html", "/shopper.html"];
const OWN_PROTOCOL = new URL(chrome.runtime.getURL("")).protocol;

export async function identify(sender: chrome.runtime.MessageSender, pass = ""): Promise<Sender> {
  const url = new URL(sender.url ?? "about:blank");
  const isOurs = url.protocol === OWN_PROTOCOL;
  const { frameId = 0 } = sender;
  const isTop = frameId === 0;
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
    if (isOurs && url.pathname === "/panel.html" && (await admit({ tab, frameId, pass }))) {
      return { kind: "panel", tab, shop };
    }
  }
  throw new Failure("forbidden", "Cartwise is not enabled here.");
}
