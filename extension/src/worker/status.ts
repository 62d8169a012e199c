import type { Status } from "../messages";
import { placeName } from "../place";
import { readState } from "./database";
import { announce } from "./notices";
import * as outbox from "./outbox";

export async function status(): Promise<Status> {
  const { consented, pairing, trouble, paused, shops, place, lost } = await readState();
  return {
    consented,
    // Never the token.
    pairing: pairing && { server: pairing.server, shopper: pairing.shopper },
    trouble,
    paused,
    shops,
    placeKind: place.kind,
    place: placeName(place),
    waiting: await outbox.count(),
    lost,
  };
}

function badge({ pairing, trouble, paused, waiting, lost }: Status) {
  const [red, amber, grey] = ["#b3261e", "#8a5500", "#5a625d"];
  if (!pairing) return { text: "!", color: amber, title: "Cartwise: finish the set-up" };
  if (trouble) {
    const text = waiting > 999 ? "999+" : String(waiting || "!");
    return { text, color: red, title: `Cartwise: ${trouble.message} Events waiting: ${waiting}.` };
  }
  if (lost.views + lost.choices + lost.refused > 0) {
    return { text: "!", color: amber, title: "Cartwise: some events could not be kept" };
  }
  return { text: paused ? "off" : "", color: grey, title: paused ? "Cartwise: paused" : "Cartwise" };
}

/** Shows the status on the toolbar and in the open pages. */
export function publishStatus(): Promise<void> {
  announce("status");
  return navigator.locks.request("badge", async () => {
    const { text, color, title } = badge(await status());
    await Promise.all([
      chrome.action.setBadgeText({ text }),
      chrome.action.setBadgeBackgroundColor({ color }),
      chrome.action.setBadgeTextColor({ color: "#ffffff" }),
      chrome.action.setTitle({ title }),
    ]);
  });
}
