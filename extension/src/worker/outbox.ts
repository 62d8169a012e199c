/** The events that the server has yet to accept, oldest first. */

import type { ShopperEvent } from "../events";
import { database, INITIAL, type State, stateChanges, type Waiting, withDefaults } from "./database";

const MAX_OUTBOX_BYTES = 64 << 20;

export type Batch = { key: number; json: Waiting["json"] }[];

const begin = async () =>
  (await database).transaction(["outbox", "state"], "readwrite", { durability: "strict" });
type Outbox = Awaited<ReturnType<typeof begin>>;

/** Changes the outbox and the state's totals in one transaction. */
async function change(edit: (transaction: Outbox, state: State) => Promise<void>): Promise<void> {
  const transaction = await begin();
  const state = structuredClone(withDefaults(await transaction.objectStore("state").get("state")));
  await edit(transaction, state);
  await Promise.all([transaction.objectStore("state").put(state, "state"), transaction.done]);
  stateChanges.dispatchEvent(new Event("change"));
}

function kindOf(event: ShopperEvent): Waiting["kind"] {
  if (event.type !== "choice") return "decision";
  return event.chosen?.length ? "choice" : "view";
}

function encode(event: ShopperEvent): Waiting["json"] {
  // Half a character, as left by a shop that cuts a title short, would make the whole batch invalid JSON.
  const mend = (_: string, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value);
  return new TextEncoder().encode(JSON.stringify(event, mend));
}

/** Stores the events, and returns the key of the last. */
export async function add(events: ShopperEvent[]): Promise<number> {
  let key = 0;
  await change(async (transaction, state) => {
    for (const event of events) {
      const json = encode(event);
      key = await transaction.objectStore("outbox").add({ kind: kindOf(event), json });
      state.outboxBytes += json.length;
    }
    await makeRoom(transaction, state, "view");
    await makeRoom(transaction, state, "choice");
  });
  return key;
}

async function makeRoom(transaction: Outbox, state: State, kind: "view" | "choice"): Promise<void> {
  while (state.outboxBytes > MAX_OUTBOX_BYTES) {
    const oldest = await transaction.objectStore("outbox").index("kind").openCursor(kind);
    if (!oldest) return;
    state.outboxBytes -= oldest.value.json.length;
    state.lost[`${kind}s`] += 1;
    await oldest.delete();
  }
}

/** The oldest events within both limits, and at least one if any waits. */
export async function oldest(maxEvents: number, maxBytes: number): Promise<Batch> {
  const batch: Batch = [];
  let bytes = 0;
  for await (const { key, value } of (await database).transaction("outbox").store) {
    bytes += value.json.length;
    if (batch.length > 0 && (batch.length >= maxEvents || bytes > maxBytes)) break;
    batch.push({ key, json: value.json });
  }
  return batch;
}

/** Removes a batch that the server has answered, given its reason for each event that it refused. */
export function settle(batch: Batch, refusals: string[]): Promise<void> {
  return change(async (transaction, state) => {
    const outbox = transaction.objectStore("outbox");
    for (const { key, json } of batch) {
      // A full outbox may have dropped it while it was on its way.
      if (await outbox.count(key)) state.outboxBytes -= json.length;
      await outbox.delete(key);
    }
    state.lost.refused += refusals.length;
    state.lost.reason = refusals.at(-1) ?? state.lost.reason;
  });
}

export function clear(): Promise<void> {
  return change(async (transaction, state) => {
    await transaction.objectStore("outbox").clear();
    state.outboxBytes = 0;
    state.lost = INITIAL.lost;
  });
}

/** How many events wait: all of them, or those with this key. */
export async function count(key?: number): Promise<number> {
  return (await database).count("outbox", key);
}
