import { serverAddress } from "../addresses";
import { Failure } from "../failure";
import { erasePictures } from "../ui/picture-store";
import { database, INITIAL, readState } from "./database";
import { betweenDeliveries, currentPairing, deliver } from "./delivery";
import * as outbox from "./outbox";
import { checkVersion, notCartwise, request } from "./server";
import { disableShops, syncShops } from "./shops";
import { forgetReadings } from "./slips";
import { forget } from "./trail";

const SYSTEMS: Record<string, string> = { mac: "macOS", win: "Windows", cros: "ChromeOS", linux: "Linux" };
const UNTROUBLED = { trouble: undefined, retry: undefined };

async function deviceName(): Promise<string> {
  const { os } = await chrome.runtime.getPlatformInfo();
  const browser = chrome.runtime.getURL("").startsWith("moz-") ? "Firefox" : "Chromium";
  return `${browser} on ${SYSTEMS[os] ?? os}`;
}

async function redeem(server: string, code: string) {
  const body = JSON.stringify({ code: code.trim(), device: await deviceName() });
  const answer = await request({ server }, "POST", "/v1/pair", body).catch((failure: Failure) => {
    if (failure.problem?.status !== 403) throw failure;
    throw new Failure(
      "wrong-code",
      "That code is wrong, has expired or was already used. Run “cartwise pair” for a new one.",
    );
  });
  const { token, shopper } = (answer ?? {}) as { token?: string; shopper?: string };
  if (!token || !shopper) throw notCartwise(server);
  return { server, shopper, token };
}

async function forgetShopper(): Promise<void> {
  await outbox.clear();
  await forget();
  await erasePictures();
  await forgetReadings();
}

export async function pair(typedServer: string, code: string): Promise<void> {
  const { consented, pairing: former } = await readState();
  if (!consented) throw new Failure("forbidden", "Agree to what Cartwise collects before you pair it.");
  const server = serverAddress(typedServer);
  await checkVersion(server);
  const pairing = await redeem(server, code);
  await betweenDeliveries(async () => {
    // One shopper's waiting choices must never become another's.
    if (former?.shopper !== pairing.shopper) await forgetShopper();
    await syncShops(() => ({ pairing, ...UNTROUBLED }));
  });
  void deliver();
}

export function unpair(): Promise<void> {
  return betweenDeliveries(async () => {
    await syncShops(() => ({ pairing: undefined, ...UNTROUBLED }));
    await forgetShopper();
  });
}

export function erase(): Promise<void> {
  return betweenDeliveries(async () => {
    await request(await currentPairing(), "DELETE", "/v1/me");
    const { shops } = await readState();
    await syncShops(() => ({ ...INITIAL, shops, pairing: undefined, ...UNTROUBLED }));
    await disableShops(shops);
    await forgetShopper();
    await (await database).clear("settings");
  });
}
