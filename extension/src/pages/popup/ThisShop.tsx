import { useState } from "preact/hooks";
import { shopPatterns } from "../../addresses";
import { ask } from "../../client";
import type { Status } from "../../messages";

function explanation(isEnabled: boolean, paused: boolean): string {
  if (paused) return "Cartwise is paused, and reads nothing on any shop.";
  return isEnabled
    ? "Cartwise notes the offers you see and pick here. Your picks appear at the right edge of its listings."
    : "Cartwise reads nothing on this site until you enable it.";
}

export function ThisShop({ shop, status }: { shop: string | undefined; status: Status }) {
  const [isDenied, setDenied] = useState(false);
  if (!shop) {
    return (
      <section class="card stack">
        <h2>No shop in this tab</h2>
        <p class="muted">
          {status.paused ? explanation(false, true) : "Open a shop's site, then come back here to enable it."}
        </p>
      </section>
    );
  }

  const enable = async () => {
    // The worker hears of it first, since the browser's prompt may close this popup.
    void ask("enableShop", shop);
    const isGranted = await chrome.permissions.request({ origins: shopPatterns(shop) });
    setDenied(!isGranted);
    if (!isGranted) await ask("disableShop", shop);
  };

  const isEnabled = status.shops.includes(shop);
  return (
    <section class="card stack">
      <div class="row">
        <h2 class="grow">{shop}</h2>
        {isEnabled && (
          <span class={status.paused ? "badge warning" : "badge"}>
            {status.paused ? "Paused" : "Enabled"}
          </span>
        )}
      </div>
      <p class="muted">{explanation(isEnabled, status.paused)}</p>
      <button
        type="button"
        class={isEnabled ? "" : "primary"}
        onClick={isEnabled ? () => ask("disableShop", shop) : enable}
      >
        {isEnabled ? "Disable on this shop" : "Enable on this shop"}
      </button>
      {isDenied && (
        <p class="notice warning" role="alert">
          The browser did not allow it. Try again, and choose Allow.
        </p>
      )}
    </section>
  );
}
