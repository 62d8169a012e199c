/**
 * A message to a stopped worker is lost if its page is gone before the worker has started. So each press
 * also leaves a slip in `storage.local`, which needs no worker. The content scripts of every shop can read
 * that, so a slip holds only numbers, which point into a reading that the worker was given earlier.
 */

import type { Listed, Slip } from "../messages";
import { shopAt } from "../reader/links";
import { recordGesture } from "./choices";
import { readState } from "./database";
import { readableShops } from "./shops";
import { vetGesture } from "./vetting";

/** Only a page in sight can be pressed, and each sends its reading again when it comes into sight. */
const KEPT_READINGS = 8;

interface Reading {
  shop: string;
  listed: Listed;
}

const keyOf = (id: string) => `reading:${id}`;

/** Readings are kept in `storage.session`, which lasts as long as the browser runs and only we can read. */
export function keepReading(id: string, shop: string, listed: Listed): Promise<void> {
  return navigator.locks.request("slips", async () => {
    const { readings = [] } = await chrome.storage.session.get<{ readings?: string[] }>("readings");
    const latestFirst = [...new Set([keyOf(id), ...readings])];
    await chrome.storage.session.remove(latestFirst.splice(KEPT_READINGS));
    await chrome.storage.session.set({ readings: latestFirst, [keyOf(id)]: { shop, listed } });
  });
}

export async function forgetReadings(): Promise<void> {
  const keys = Object.keys(await chrome.storage.session.get(null));
  await chrome.storage.session.remove(keys.filter((key) => key.startsWith("reading")));
}

export function collectSlips(): Promise<void> {
  return navigator.locks.request("slips", async () => {
    const slips = await chrome.storage.local.get<Record<string, Slip>>(null);
    await Promise.allSettled(Object.values(slips).map(collect));
    await chrome.storage.local.remove(Object.keys(slips));
  });
}

/** As a rule the message has come too. A gesture counts once, whichever is first. */
async function collect(slip: Slip): Promise<void> {
  const key = keyOf(slip.reading);
  const reading = (await chrome.storage.session.get<Record<string, Reading>>(key))[key];
  if (
    !reading ||
    !readableShops(await readState())
      .map(shopAt)
      .includes(reading.shop)
  )
    return;
  const { shop, listed } = reading;
  const seen = listed.offers.filter((_, place) => slip.seen.includes(place));
  const offer = listed.offers[slip.offer];
  if (offer) await recordGesture(shop, { ...listed, seen }, offer.id, vetGesture(slip.gesture));
}
