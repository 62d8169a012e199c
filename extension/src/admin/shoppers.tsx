/** Inviting shoppers, and revoking their devices. */

import { useState } from "preact/hooks";
import { count, isolated, when } from "../ui/format";
import type { Device, Invitation, Server, Shopper } from "./server";
import { usePolled } from "./use-polled";

const MOST_SHOWN = 50;

export function Shoppers({ server }: { server: Server }) {
  const { value: shoppers, reload } = usePolled(server.shoppers);
  const [name, setName] = useState("");
  const [invitation, setInvitation] = useState<Invitation>();
  const [problem, setProblem] = useState<string>();
  const [search, setSearch] = useState("");
  const found = (shoppers ?? []).filter((shopper) =>
    shopper.name.toLowerCase().includes(search.toLowerCase()),
  );

  function attempt(change: Promise<unknown>) {
    setProblem(undefined);
    change.catch((error: Error) => setProblem(error.message)).finally(reload);
  }

  function revoke({ name }: Shopper, devices: Device[]) {
    const which = devices.map((device) => isolated(device.name)).join(", ");
    if (confirm(`Revoke ${which} of ${isolated(name)}? The shopper's history stays on the server.`)) {
      attempt(Promise.all(devices.map((device) => server.revoke(name, device))));
    }
  }

  return (
    <>
      <h2>Shoppers</h2>
      <section class="card stack" aria-label="Shoppers">
        <form
          class="row invite"
          onSubmit={(event) => {
            event.preventDefault();
            setInvitation(undefined);
            attempt(server.invite(name.trim()).then(setInvitation));
          }}
        >
          <label class="field">
            Invite a shopper, or another device of one
            <input
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
              placeholder="Name"
              pattern=".*\S.*"
              maxLength={200}
              required
            />
          </label>
          <button type="submit" class="primary">
            Make a pairing code
          </button>
        </form>
        <div role="status">{invitation && <Code invitation={invitation} />}</div>
        {problem && (
          <p class="notice error" role="alert">
            {problem}
          </p>
        )}
        {shoppers?.length === 0 && <p class="muted">No device is paired yet.</p>}
        {(search || found.length > MOST_SHOWN) && (
          <label class="field">
            Find among {count(shoppers?.length ?? 0, "shopper")}; the first {MOST_SHOWN} are shown
            <input type="search" value={search} onInput={(event) => setSearch(event.currentTarget.value)} />
          </label>
        )}
        <ul class="plain">
          {found.slice(0, MOST_SHOWN).map((shopper) => (
            <Row key={shopper.name} shopper={shopper} revoke={(devices) => revoke(shopper, devices)} />
          ))}
        </ul>
      </section>
    </>
  );
}

function Code({ invitation: { code, shopper, expires } }: { invitation: Invitation }) {
  const until = new Date(expires).toLocaleTimeString(undefined, { timeStyle: "short" });
  return (
    <p class="notice">
      <code class="pairing-code">{code}</code> pairs one device as <b>{isolated(shopper)}</b>, until {until}.
      Enter it in the extension with the address{" "}
      <code>{new URL(".", location.href).href.replace(/\/$/, "")}</code>.
    </p>
  );
}

function Row({ shopper: { name, devices }, revoke }: { shopper: Shopper; revoke(devices: Device[]): void }) {
  return (
    <li class="shopper">
      <div>
        <h3 class="clamp">{name}</h3>
        {devices.length > 1 && (
          <button type="button" class="quiet danger" onClick={() => revoke(devices)}>
            Revoke all<span class="visually-hidden"> devices of {name}</span>
          </button>
        )}
      </div>
      <ul class="plain">
        {devices.map((device) => (
          <li key={device.id} class="row">
            <span class="clamp grow">{device.name}</span>
            <span class="muted" title={`Paired ${when(device.paired)}`}>
              {device.last_contact ? `Last contact ${when(device.last_contact)}` : "No contact yet"}
            </span>
            <button type="button" class="quiet danger" onClick={() => revoke([device])}>
              Revoke
              <span class="visually-hidden">
                {" "}
                {device.name} of {name}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </li>
  );
}
