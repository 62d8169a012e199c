/** Empties the outbox into the server, and backs off while that fails. */

import { type Draft, localTime, newId, type ShopperEvent } from "../events";
import { asFailure, Failure } from "../failure";
import type { Recorded } from "../messages";
import { placeName } from "../place";
import { type Pairing, readState, writeState } from "./database";
import { announce } from "./notices";
import * as outbox from "./outbox";
import { checkVersion, notCartwise, request } from "./server";

const BATCH_EVENTS = 200;
const BATCH_BYTES = 2 << 20;
const LONGEST_PAUSE_SECONDS = 120;
/** What a server or its proxy says of a request that can never succeed as it is. */
const HOPELESS = [400, 413, 422];

let versionChecked = false;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Runs `work` while no delivery is under way. */
export const betweenDeliveries = <Result>(work: () => Promise<Result>) =>
  navigator.locks.request("delivery", work);

export async function currentPairing(): Promise<Pairing> {
  const { pairing } = await readState();
  if (!pairing) throw new Failure("unpaired", "Cartwise is not paired with a server yet. Finish its set-up.");
  return pairing;
}

/** Stores events in the outbox. The function it returns sends them now, and says how that went. */
export async function enqueue(drafts: Draft[], time = new Date()): Promise<() => Promise<Recorded>> {
  await currentPairing();
  const place = placeName((await readState()).place);
  const events = drafts.map(
    (draft): ShopperEvent => ({
      ...draft,
      ...(draft.type === "choice" && { place }),
      id: newId(),
      time: localTime(time),
    }),
  );
  const last = await outbox.add(events);
  void deliverIfDue();
  return async () => {
    await deliver();
    return { ids: events.map((event) => event.id), applied: (await outbox.count(last)) === 0 };
  };
}

export function deliverIfDue(): Promise<void> {
  return betweenDeliveries(async () => {
    const { retry, trouble } = await readState();
    if (trouble?.code === "revoked") return;
    const wait = (retry?.due ?? 0) - Date.now();
    // A longer wait than was ever set means that the clock was turned back.
    if (wait > 0 && wait <= LONGEST_PAUSE_SECONDS * 1000) await wakeIn(wait);
    else await attempt(false);
  });
}

/** Tries at once. With `probe`, it tests the server and the token even if nothing waits. */
export function deliver({ probe = false } = {}): Promise<void> {
  return betweenDeliveries(() => attempt(probe));
}

async function attempt(probe: boolean): Promise<void> {
  const { pairing, trouble } = await readState();
  const inDoubt = probe || trouble !== undefined;
  if (!pairing || !(inDoubt || (await outbox.count()))) return;
  try {
    // Should the worker be stopped halfway, this alarm starts it again.
    await chrome.alarms.create("deliver", { delayInMinutes: 0.5 });
    // A server of another generation might refuse events that a fitting one would take.
    if (inDoubt || !versionChecked) await checkVersion(pairing.server);
    versionChecked = true;
    if (inDoubt) await request(pairing, "GET", "/v1/me");
    await drain(pairing);
    if (trouble) await writeState({ trouble: undefined, retry: undefined });
    await chrome.alarms.clear("deliver");
  } catch (error) {
    await backOff(asFailure(error));
  }
}

async function drain(pairing: Pairing): Promise<void> {
  let size = BATCH_EVENTS;
  while (true) {
    const batch = await outbox.oldest(size, BATCH_BYTES);
    if (batch.length === 0) return;
    try {
      await outbox.settle(batch, await send(pairing, batch));
      announce("applied");
    } catch (error) {
      const { problem, message } = asFailure(error);
      if (!problem || !HOPELESS.includes(problem.status)) throw error;
      // Halving gets under a proxy's size limit, or singles out the one event at fault.
      if (batch.length > 1) size = batch.length >> 1;
      else await outbox.settle(batch, [message]);
    }
  }
}

/** Returns the server's reason for each event that it rejected. */
async function send(pairing: Pairing, batch: outbox.Batch): Promise<string[]> {
  const events = batch.flatMap(({ json }) => [",", json]).slice(1);
  const body = new Blob(['{"events":[', ...events, "]}"]);
  const answer = await request(pairing, "POST", "/v1/events?wait=true", body).catch((failure: Failure) => {
    if (failure.code !== "down") throw failure;
    // The log may be up while its consumer is not. An event that is sent twice counts once.
    return request(pairing, "POST", "/v1/events", body);
  });
  const { accepted, rejected } = (answer ?? {}) as { accepted?: number; rejected?: { reason: string }[] };
  // A hotel's sign-in page also answers 200.
  if (typeof accepted !== "number") throw notCartwise(pairing.server);
  return (rejected ?? []).map(({ reason }) => reason);
}

export async function backOff({ code, message, problem }: Failure): Promise<void> {
  const failures = ((await readState()).retry?.failures ?? 0) + 1;
  const seconds = Math.max(2 ** (failures - 1), Number(problem?.retryAfter ?? 0));
  const wait = Math.min(seconds, LONGEST_PAUSE_SECONDS) * 1000;
  await writeState({ trouble: { code, message }, retry: { failures, due: Date.now() + wait } });
  await wakeIn(wait);
}

/** A timer dies with the worker, and an alarm cannot ring within 30 seconds, so both are set. */
async function wakeIn(milliseconds: number): Promise<void> {
  clearTimeout(timer);
  timer = setTimeout(deliverIfDue, milliseconds);
  await chrome.alarms.create("deliver", { when: Date.now() + Math.max(milliseconds, 30_000) });
}
