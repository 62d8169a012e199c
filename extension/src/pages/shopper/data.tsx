/** The shopper's devices, and taking their data out or erasing it. */

import { ask } from "../../client";
import { localTime } from "../../events";
import type { Status } from "../../messages";
import { ConfirmButton } from "../../ui/confirm";
import { useFeedback } from "../../ui/feedback";
import { count, isolated, when } from "../../ui/format";
import { Answered } from "../../ui/states";
import { useMe } from "./me";
import { Setting } from "./setting";

async function download(): Promise<void> {
  const log = (await ask("call", { method: "GET", path: "/v1/export" })) as string;
  const href = URL.createObjectURL(new Blob([log ?? ""], { type: "application/x-ndjson" }));
  Object.assign(document.createElement("a"), {
    href,
    download: `cartwise-${localTime().slice(0, 10)}.jsonl`,
  }).click();
}

export function Data({ status, onErased }: { status: Status; onErased(): void }) {
  const { attempt } = useFeedback();
  const me = useMe();
  const erase = async () => {
    await ask("erase");
    onErased();
  };
  const revoke = (id: string) =>
    attempt(ask("call", { method: "DELETE", path: `/v1/devices/${encodeURIComponent(id)}` }).then(me.retry));
  const unsent = status.waiting > 0 ? ` ${count(status.waiting, "event")} not yet sent will be lost.` : "";
  return (
    <Answered answer={me}>
      {({ devices }) => (
        <>
          <p class="muted lead">
            Your data is on <code>{status.pairing?.server}</code>, whose operator can read it. To add a
            device, get a code with <code>cartwise pair</code>.
          </p>
          <ul class="plain card divided" aria-label="Devices">
            {devices.map(({ id, name, paired, last_contact, current }) => (
              <Setting
                key={id}
                name={name}
                detail={`Paired ${when(paired)}${last_contact ? ` · last contact ${when(last_contact)}` : ""}`}
              >
                {current && <span class="badge">This browser</span>}
                <ConfirmButton
                  label={`Unpair ${current ? "this browser" : isolated(name)}`}
                  title={`Unpair ${current ? "this browser" : isolated(name)}?`}
                  detail={`It will need a new code to use your server again. What the server has learned stays.${current ? unsent : ""}`}
                  verb="Unpair"
                  onConfirm={() => (current ? attempt(ask("unpair").then(me.retry)) : revoke(id))}
                >
                  Unpair
                </ConfirmButton>
              </Setting>
            ))}
          </ul>
          <h2>Your data</h2>
          <ul class="plain card divided" aria-label="Your data">
            <Setting
              name="Export"
              detail="Every choice and decision, as a file that any Cartwise server can import."
            >
              <button type="button" onClick={() => attempt(download())}>
                Export
              </button>
            </Setting>
            <Setting name="Erase" detail="Deletes all that the server and this browser hold of you.">
              <ConfirmButton
                class="danger"
                title="Erase everything?"
                detail="Your choices, errands, profile and all that was learned will be deleted, and every device unpaired. This cannot be undone: export first if you may want them back."
                verb="Erase everything"
                onConfirm={() => attempt(erase())}
              >
                Erase…
              </ConfirmButton>
            </Setting>
          </ul>
        </>
      )}
    </Answered>
  );
}
