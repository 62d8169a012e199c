/** The extension's only requests over the network. */

import { Failure } from "../failure";

/** The generation of the HTTP API that this extension speaks. */
const API = 1;
// Chromium stops a worker whose request has had no answer for 30 seconds.
const TIMEOUT_MS = 25_000;
const GATEWAY_FAILURES = [502, 503, 504];

export interface Destination {
  server: string;
  token?: string;
}

/** Answers with the body, parsed if it is JSON. Every other outcome is a `Failure`. */
export async function request(to: Destination, method: string, path: string, body?: BodyInit) {
  const { response, content } = await exchange(to, method, path, body);
  if (response.ok) return content;
  const stated = typeof content === "object" ? (content as { detail?: string } | null) : null;
  const problem = {
    ...stated,
    status: response.status,
    retryAfter: Number(response.headers.get("Retry-After")) || 0,
  };
  if (response.status === 401 && to.token) {
    throw new Failure(
      "revoked",
      "The server no longer knows this browser: it was revoked, or your data was erased. " +
        "Run “cartwise pair” and pair again.",
    );
  }
  const detail = stated?.detail ?? `${to.server} answered with status ${response.status}. Check the server.`;
  throw new Failure(GATEWAY_FAILURES.includes(response.status) ? "down" : "refused", detail, problem);
}

async function exchange({ server, token }: Destination, method: string, path: string, body?: BodyInit) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(server + path, {
      method,
      body,
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      credentials: "omit",
      cache: "no-store",
      // A redirect would hand the events to an address that the shopper never chose.
      redirect: "error",
      signal: patience.signal,
    }).finally(() => clearTimeout(timer));
    const isJson = /^application\/(problem\+)?json\b/.test(response.headers.get("Content-Type") ?? "");
    const content: unknown = await (isJson ? response.json() : response.text());
    return { response, content };
  } catch {
    throw new Failure(
      "down",
      `Nothing answers at ${server}. Start the server with “cartwise serve”, or check its address.`,
    );
  }
}

export function notCartwise(server: string): Failure {
  return new Failure("down", `What answers at ${server} is not a Cartwise server. Check the address.`);
}

export async function checkVersion(server: string): Promise<void> {
  const health = await request({ server }, "GET", "/healthz").catch((failure: Failure) => {
    throw failure.code === "refused" ? notCartwise(server) : failure;
  });
  const { api, version } = (health ?? {}) as { api?: unknown; version?: string };
  if (typeof api !== "number") throw notCartwise(server);
  if (api === API) return;
  const cure = api > API ? "Update the extension, with “cartwise extension”." : "Update the server.";
  const ours = chrome.runtime.getManifest().version;
  throw new Failure("versions", `This extension (${ours}) does not fit the server (${version}). ${cure}`);
}
