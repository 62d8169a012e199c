/** What stands in for content: nothing yet, still loading, or the server out of reach. */

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { ask, useStatus } from "../client";
import type { Failure } from "../failure";
import { count } from "./format";
import { Icon, type IconName } from "./icon";
import type { Answer } from "./use-answer";

export function Empty(props: { icon: IconName; title: string; children: ComponentChildren }) {
  return (
    <div class="empty">
      <span class="empty-icon">
        <Icon name={props.icon} size={26} />
      </span>
      <p class="empty-title">{props.title}</p>
      {props.children}
    </div>
  );
}

function Loading() {
  return (
    <div class="stack loading" role="status">
      <span class="visually-hidden">Loading</span>
      <div />
      <div />
      <div />
    </div>
  );
}

function Trouble({ failure, retry }: { failure: Failure; retry: () => void }) {
  const status = useStatus();
  const waiting = status?.waiting;
  const isBack = Boolean(status?.pairing && !status.trouble);
  useEffect(() => {
    if (isBack) retry();
  }, [isBack]);
  const needsPairing = failure.code === "unpaired" || failure.code === "revoked";
  const title = failure.code === "down" ? "Your server is out of reach" : "That did not work";
  return (
    <div role="alert">
      <Empty icon="offline" title={needsPairing ? "This browser is not paired" : title}>
        <p>{failure.message}</p>
        {waiting ? (
          <p>Nothing is lost: {count(waiting, "event waits", "events wait")} in this browser.</p>
        ) : null}
        {needsPairing ? (
          <button type="button" class="primary" onClick={() => ask("openPage", "welcome")}>
            Pair with your server
          </button>
        ) : (
          <button type="button" onClick={() => ask("reconnect").finally(retry)}>
            Try again
          </button>
        )}
      </Empty>
    </div>
  );
}

/** Shows an answer once it has come. */
export function Answered<Value>(props: {
  answer: Answer<Value>;
  children: (value: Value) => ComponentChildren;
}) {
  const { value, failure, retry } = props.answer;
  if (failure) return <Trouble failure={failure} retry={retry} />;
  return value === undefined ? <Loading /> : props.children(value);
}
