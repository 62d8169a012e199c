/** Records a shopper's decisions, says what came of them, and offers to undo them. */

import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask } from "../client";
import type { Draft } from "../events";
import type { Recorded } from "../messages";
import { IconButton } from "./icon";

interface Message {
  text: string;
  failed?: boolean;
  undo?: Draft[];
}

interface Wording {
  text?: string;
  /** The events that take it back, given the ids of those recorded. */
  undo?(ids: string[]): Draft[];
}

const Say = createContext<(message?: Message) => void>(() => {});

export function useFeedback() {
  const say = useContext(Say);
  /** Runs what may fail, and shows why if it does. */
  const attempt = (work: Promise<unknown>) =>
    work.catch((failure: Error) => say({ text: failure.message, failed: true }));
  const report = (recording: Promise<Recorded>, { text, undo }: Wording = {}) =>
    attempt(
      recording.then(({ ids, applied }) => {
        const said = applied ? text : "Saved here. It takes effect when your server is back.";
        say(said ? { text: said, undo: undo?.(ids) } : undefined);
      }),
    );
  const decide = (drafts: Draft[], wording?: Wording) => report(ask("record", ...drafts), wording);
  return { attempt, report, decide };
}

export function Feedback({ children }: { children: ComponentChildren }) {
  const [message, say] = useState<Message>();
  return (
    <Say.Provider value={say}>
      {children}
      <div class="feedback" role="status">
        {message && <Toast message={message} close={() => say(undefined)} />}
      </div>
    </Say.Provider>
  );
}

function Toast({ message, close }: { message: Message; close: () => void }) {
  const { decide } = useFeedback();
  const undoButton = useRef<HTMLButtonElement>(null);
  const { undo } = message;
  // The button just pressed is about to vanish with its row, and the keyboard's place with it.
  useLayoutEffect(() => undoButton.current?.focus(), [message]);
  return (
    <div class={message.failed ? "toast row error" : "toast row"}>
      <span class="grow">{message.text}</span>
      {undo && (
        <button type="button" ref={undoButton} onClick={() => decide(undo)}>
          Undo
        </button>
      )}
      <IconButton icon="close" label="Close this message" onClick={close} />
    </div>
  );
}
