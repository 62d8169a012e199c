/** What was learned, in priority order, and the shopper's say over it. */

import { useFeedback } from "../../ui/feedback";
import { count } from "../../ui/format";
import { Answered } from "../../ui/states";
import { useAnswer } from "../../ui/use-answer";
import { type Curve, Plot } from "./plot";

const EMPHASES = { off: "Off", lowered: "Lower", learned: "As learned", raised: "Raise" };

interface Preference {
  name: string;
  label: string;
  importance: number;
  emphasis: keyof typeof EMPHASES;
  summary: string;
  curve: Curve | null;
}

export function Preferences() {
  const answer = useAnswer<{ lists: number; preferences: Preference[] }>({
    method: "GET",
    path: "/v1/preferences",
  });
  return (
    <Answered answer={answer}>
      {({ lists, preferences }) => {
        // One scale for all, so that a steeper line is a stronger preference.
        const reach = Math.max(
          1e-6,
          ...preferences.flatMap(({ curve }) => curve?.points.map(([, y]) => Math.abs(y)) ?? []),
        );
        return (
          <>
            <p class="muted lead">
              {lists === 0
                ? "Cartwise has not seen you choose yet, so this is where it starts for everyone."
                : `What matters to you, most first, learned from ${count(lists, "search", "searches")}.`}{" "}
              An offer gains where its line is above the middle. Your changes take effect at once.
            </p>
            <ol class="plain stack preferences" aria-label="Preferences">
              {preferences.map((preference) => (
                <PreferenceCard key={preference.name} preference={preference} reach={reach} />
              ))}
            </ol>
          </>
        );
      }}
    </Answered>
  );
}

function share({ emphasis, importance }: Preference): string {
  if (emphasis === "off") return "Switched off";
  if (importance < 0.005) return "Rarely decides so far";
  return `${importance.toLocaleString(undefined, { style: "percent" })} of the weight`;
}

function PreferenceCard({ preference, reach }: { preference: Preference; reach: number }) {
  const { name, label, importance, emphasis, summary, curve } = preference;
  const { decide } = useFeedback();
  return (
    <li class="card preference" aria-label={label}>
      <div class="stack">
        <div>
          <h2>{label}</h2>
          <p class="muted">{summary}</p>
        </div>
        <div class="row small muted">
          <span class="share" style={{ "--share": importance }} />
          {share(preference)}
        </div>
        <div class="segments options" role="radiogroup" aria-label={`How much ${label} counts`}>
          {Object.entries(EMPHASES).map(([value, text]) => (
            <label key={value}>
              <input
                type="radio"
                name={name}
                checked={value === emphasis}
                onChange={() => decide([{ type: "preference", objective: name, emphasis: value }])}
              />
              {text}
            </label>
          ))}
        </div>
      </div>
      {curve && curve.points.length > 1 && <Plot curve={curve} reach={reach} />}
    </li>
  );
}
