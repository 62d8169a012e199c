import { useState } from "preact/hooks";
import { DEFAULT_SERVER, serverAddress, serverPattern } from "../../addresses";
import { ask } from "../../client";
import { asFailure, Failure } from "../../failure";
import type { Status } from "../../messages";
import { takeFocus } from "../../ui/focus";

async function pair(typedServer: string, code: string): Promise<void> {
  const server = serverAddress(typedServer);
  // Browsers ask for a permission only straight after a press, so nothing is awaited before this.
  if (!(await chrome.permissions.request({ origins: [serverPattern(server)] }))) {
    throw new Failure("forbidden", `The browser may not reach ${server}. Try again, and allow it.`);
  }
  await ask("pair", server, code);
}

function PairingForm({ status, onPaired }: { status: Status; onPaired: () => void }) {
  const [server, setServer] = useState(status.pairing?.server ?? DEFAULT_SERVER);
  const [code, setCode] = useState("");
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<string>();

  function submit(event: Event) {
    event.preventDefault();
    setBusy(true);
    setError(undefined);
    pair(server, code)
      .then(onPaired, (failure) => setError(asFailure(failure).message))
      .finally(() => setBusy(false));
  }

  return (
    <form class="stack" onSubmit={submit}>
      <p>
        With <code>cartwise serve</code> running, run <code>cartwise pair</code> for a code. On someone else's
        server, ask them for one.
      </p>
      <div class="pairing">
        <label class="field">
          Server
          <input
            required
            spellcheck={false}
            value={server}
            onInput={(event) => setServer(event.currentTarget.value)}
          />
        </label>
        <label class="field">
          Pairing code
          <input
            ref={takeFocus}
            class="code"
            required
            autocomplete="off"
            spellcheck={false}
            placeholder="ABCD-EFGH"
            value={code}
            onInput={(event) => setCode(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary" disabled={isBusy}>
          {isBusy ? "Pairing…" : "Pair"}
        </button>
      </div>
      {status.pairing && status.waiting > 0 && (
        <p class="muted">
          Events still waiting: {status.waiting}. They are sent if you pair as {status.pairing.shopper} again,
          and dropped if you pair as someone else.
        </p>
      )}
      {error && (
        <p class="notice error" role="alert">
          {error}
        </p>
      )}
    </form>
  );
}

export function Pairing({ status }: { status: Status }) {
  const [isChanging, setChanging] = useState(false);
  const { pairing, trouble } = status;
  const needsForm = !pairing || isChanging || trouble?.code === "revoked";
  return (
    <>
      {trouble && <p class="notice warning">{trouble.message}</p>}
      {needsForm ? (
        <PairingForm status={status} onPaired={() => setChanging(false)} />
      ) : (
        <div class="row">
          <p class="grow" role="status">
            Paired as <strong>{pairing.shopper}</strong> with <code>{pairing.server}</code>
          </p>
          <button type="button" onClick={() => setChanging(true)}>
            Pair again
          </button>
        </div>
      )}
    </>
  );
}
