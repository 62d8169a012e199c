import { isLoopback } from "../addresses";
import { writeState } from "./database";
import { pair } from "./pairing";
import { syncShops } from "./shops";

interface Demo {
  server: string;
  code: string;
  shops: string[];
}

/**
 * `cartwise demo` loads a temporary copy of the extension that holds demo.json; no release has that file.
 * It stands in for consent, so it can name no server and no shop beyond this machine.
 */
export async function startDemo(): Promise<boolean> {
  const file = await fetch("/demo.json").catch(() => undefined);
  if (!file?.ok) return false;
  const { server, code, shops }: Demo = await file.json();
  if (![new URL(server).hostname, ...shops].every(isLoopback)) return false;
  await writeState({ consented: true });
  await pair(server, code);
  await syncShops(() => ({ shops }));
  return true;
}
