import { useState } from "preact/hooks";
import { ask } from "../../client";
import type { Place, Status } from "../../messages";
import { locate, placeName } from "../../place";

export function PlaceChoice({ status }: { status: Status }) {
  const [kind, setKind] = useState(status.placeKind);
  const [label, setLabel] = useState(status.placeKind === "label" ? status.place : "home");
  const [isUnlocated, setUnlocated] = useState(false);

  async function choose(chosen: Place["kind"], name = label) {
    setKind(chosen);
    setUnlocated(false);
    const place = chosen === "cell" ? await locate().catch(() => undefined) : { kind: chosen, label: name };
    if (place) return ask("setPlace", place);
    setKind(status.placeKind);
    setUnlocated(true);
  }

  function rename(name: string) {
    setLabel(name);
    void choose("label", name);
  }

  const option = (value: Place["kind"], title: string, detail: string) => (
    <label class="row grow">
      <input type="radio" name="place" checked={kind === value} onChange={() => choose(value)} />
      <span>
        <strong>{title}</strong> <span class="muted">{detail}</span>
      </span>
    </label>
  );

  return (
    <fieldset class="stack">
      <legend>People pick differently at home and away. Each choice is sent with one of these:</legend>
      {option("zone", "My time zone", placeName({ kind: "zone" }))}
      <div class="row">
        {option("label", "A name for this device", "such as home or work")}
        {kind === "label" && (
          <input
            aria-label="Name of the place"
            maxLength={60}
            value={label}
            onInput={(event) => rename(event.currentTarget.value)}
          />
        )}
      </div>
      {option(
        "cell",
        "My rough location",
        `a square of about 5 km${status.placeKind === "cell" ? ` around ${status.place}` : ""}`,
      )}
      {isUnlocated && (
        <p class="notice warning" role="alert">
          The browser gave no location. Allow it for this page, or give the device a name.
        </p>
      )}
    </fieldset>
  );
}
