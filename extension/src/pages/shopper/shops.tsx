/** Where Cartwise reads, in this browser. */

import { ask } from "../../client";
import type { Status } from "../../messages";
import { useFeedback } from "../../ui/feedback";
import { isolated } from "../../ui/format";
import { Empty } from "../../ui/states";
import { Setting } from "./setting";

export function Shops({ status: { shops, paused, place } }: { status: Status }) {
  const { attempt } = useFeedback();
  return (
    <>
      <p class="muted lead">
        Cartwise reads only the shops that you enable, and never a sign-in, account or checkout page.
      </p>
      <ul class="plain card divided" aria-label="Settings">
        <Setting
          name={paused ? "Paused" : "Learning as you shop"}
          detail={
            paused
              ? "No page is read, and the panel stays away."
              : "Pause it while you shop for someone else."
          }
        >
          <button
            type="button"
            class={paused ? "primary" : undefined}
            onClick={() => attempt(ask("setPaused", !paused))}
          >
            {paused ? "Resume" : "Pause"}
          </button>
        </Setting>
        <Setting name="Place" detail={`Your choices are marked “${isolated(place)}”.`}>
          <button type="button" aria-label="Change the place" onClick={() => ask("openPage", "welcome")}>
            Change
          </button>
        </Setting>
      </ul>
      <h2>Enabled shops</h2>
      {shops.length === 0 ? (
        <div class="card">
          <Empty icon="bag" title="No shop is enabled">
            <p>Visit a shop, click Cartwise in the toolbar and choose “Enable on this shop”.</p>
          </Empty>
        </div>
      ) : (
        <ul class="plain card divided" aria-label="Enabled shops">
          {shops.map((shop) => (
            <Setting key={shop} name={shop}>
              <button
                type="button"
                aria-label={`Disable ${shop}`}
                onClick={() => attempt(ask("disableShop", shop))}
              >
                Disable
              </button>
            </Setting>
          ))}
        </ul>
      )}
    </>
  );
}
