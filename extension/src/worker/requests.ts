/** What each kind of sender may ask of the worker. */

import { webAddress } from "../addresses";
import { Failure } from "../failure";
import {
  type ContentRequests,
  type Handlers,
  handle,
  type PanelRequests,
  type Request,
  type SettingsRequests,
  type SharedRequests,
} from "../messages";
import { keepPicture, keptPictures } from "../ui/picture-store";
import { call } from "./calls";
import { describe, recordDrafts, recordFromPanel, recordGesture, recordView } from "./choices";
import { database, INITIAL, writeState } from "./database";
import { deliver } from "./delivery";
import { announce } from "./notices";
import { erase, pair, unpair } from "./pairing";
import { identify, type ShopTab } from "./senders";
import { disableShops, syncShops } from "./shops";
import { keepReading } from "./slips";
import { status } from "./status";
import { askTab } from "./tabs";
import { ownId, vetGesture, vetListed, vetSearch } from "./vetting";

const shared: Handlers<SharedRequests, unknown> = {
  status,
  call: (_, what) => call(what),
  record: (_, ...drafts) => recordDrafts(drafts),
  setting: async (_, name) => (await database).get("settings", name),
  async setSetting(_, name, value) {
    await (await database).put("settings", value, name);
    announce("settings");
  },
  keptPictures: (_, links) => keptPictures(links),
  keepPicture: (_, link, copy) => keepPicture(link, copy),
  reconnect: () => deliver({ probe: true }).then(status),
  async open(_, links, options) {
    const urls = links.flatMap((link) => webAddress(link)?.href ?? []);
    for (const url of urls) await chrome.tabs.create({ url, active: !options?.background });
  },
  async openPage(_, name) {
    await (name === "shopper"
      ? chrome.runtime.openOptionsPage()
      : chrome.tabs.create({ url: "/welcome.html" }));
  },
};

const settings: Handlers<SettingsRequests, unknown> = {
  consent: () => writeState({ consented: true }),
  pair: (_, server, code) => pair(server, code),
  unpair,
  erase,
  setPlace: (_, place) => writeState({ place }),
  setPaused: (_, paused) => syncShops(() => ({ paused })),
  enableShop: (_, shop) => syncShops(() => ({ askedShop: shop })),
  disableShop: (_, shop) => disableShops([shop]),
  acknowledgeLost: () => writeState({ lost: INITIAL.lost }),
};

const panel: Handlers<PanelRequests, ShopTab> = {
  async page({ tab, shop }) {
    const listed = await askTab(tab)("listed");
    return (
      listed && { ...(await describe(shop, vetListed(shop, listed))), search: vetSearch(shop, listed.search) }
    );
  },
  async choose({ tab, shop }, offerId, action) {
    const listed = await askTab(tab)("listed");
    if (!listed) throw new Failure("refused", "The page no longer shows any offers.");
    return recordFromPanel(shop, vetListed(shop, listed), offerId, action);
  },
  async show({ tab, shop }, offerId) {
    // The tab is told only of an offer that it has read itself.
    const offer = (await askTab(tab)("listed"))?.offers.find(({ id }) => ownId(shop, id) === offerId);
    return offer ? askTab(tab)("show", offer.id) : false;
  },
  resize: ({ tab }, box) => askTab(tab)("resize", box),
};

const content: Handlers<ContentRequests, ShopTab> = {
  hello: () => {},
  changed: ({ tab }) => announce("page", tab),
  read: ({ shop }, reading, listed) => keepReading(reading, shop, vetListed(shop, listed)),
  view: ({ shop }, listed) => recordView(shop, vetListed(shop, listed)),
  act: ({ shop }, listed, offerId, gesture) =>
    recordGesture(shop, vetListed(shop, listed), ownId(shop, offerId), vetGesture(gesture)),
};

export async function respond(request: Request, from: chrome.runtime.MessageSender): Promise<unknown> {
  const sender = await identify(from, request.pass);
  if (sender.kind === "page") return handle({ ...shared, ...settings }, sender, request);
  return handle<ShopTab>(sender.kind === "panel" ? { ...shared, ...panel } : content, sender, request);
}
