import { ask } from "../../client";
import type { Status } from "../../messages";

const counted = (count: number, noun: string) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

export function Trouble({ status, onPairAgain }: { status: Status; onPairAgain: () => void }) {
  const { trouble, waiting } = status;
  if (!trouble) return null;
  const isRevoked = trouble.code === "revoked";
  return (
    <div class="notice error stack" role="alert">
      <p>{trouble.message}</p>
      <div class="row">
        <strong class="grow">{waiting > 0 && `${counted(waiting, "event")} waiting`}</strong>
        <button type="button" onClick={isRevoked ? onPairAgain : () => ask("reconnect")}>
          {isRevoked ? "Pair again" : "Try again"}
        </button>
      </div>
    </div>
  );
}

export function Lost({ lost: { views, choices, refused, reason } }: { lost: Status["lost"] }) {
  if (views + choices + refused === 0) return null;
  return (
    <div class="notice warning stack" role="alert">
      {views + choices > 0 && (
        <p>
          The outbox filled up while the server was away, so {counted(views, "view")} and{" "}
          {counted(choices, "choice")} were dropped, oldest first.
        </p>
      )}
      {refused > 0 && (
        <p>
          The server refused {counted(refused, "event")}: {reason}
        </p>
      )}
      <button type="button" onClick={() => ask("acknowledgeLost")}>
        Got it
      </button>
    </div>
  );
}
