import { localTime } from "../events";
import { asFailure, Failure } from "../failure";
import type { Call } from "../messages";
import { placeName } from "../place";
import { readState } from "./database";
import { backOff, currentPairing, deliver } from "./delivery";
import { request } from "./server";

/** Calls the server for one of the extension's pages, and keeps the status in step with the outcome. */
export async function call({ method, path, body, here }: Call): Promise<unknown> {
  if (!path.startsWith("/v1/")) throw new Failure("forbidden", `${path} is not a path under /v1/.`);
  const pairing = await currentPairing();
  const { place, trouble } = await readState();
  if (trouble?.code === "versions") throw new Failure(trouble.code, trouble.message);
  const sent = here ? { time: localTime(), place: placeName(place), ...body } : body;
  try {
    const answer = await request(pairing, method, path, sent && JSON.stringify(sent));
    if (trouble) void deliver();
    return answer;
  } catch (error) {
    const failure = asFailure(error);
    if (failure.code !== "refused" && failure.code !== trouble?.code) await backOff(failure);
    throw failure;
  }
}
