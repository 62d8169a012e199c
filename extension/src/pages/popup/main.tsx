import "../../ui/theme.css";
import "./popup.css";
import { render } from "preact";
import { shopOf } from "../../addresses";
import { ask, useStatus } from "../../client";
import type { Status } from "../../messages";
import { locate } from "../../place";
import { Lost, Trouble } from "./Notices";
import { ThisShop } from "./ThisShop";

const openPage = (name: "welcome" | "shopper") => ask("openPage", name).then(() => window.close());

function Popup({ shop }: { shop: string | undefined }) {
  const status = useStatus();
  if (!status) return null;
  const { pairing, trouble, paused } = status;
  return (
    <main class="stack">
      <header class="row">
        <img src="icons/icon.svg" alt="" width="26" height="26" />
        <h1 class="grow">Cartwise</h1>
        {pairing && (
          <span class={trouble ? "badge error" : "badge"}>{trouble ? "Not connected" : "Connected"}</span>
        )}
      </header>
      {pairing ? (
        <>
          <Trouble status={status} onPairAgain={() => openPage("welcome")} />
          <Lost lost={status.lost} />
          <ThisShop shop={shop} status={status} />
          <footer class="row">
            <button type="button" class="grow" onClick={() => ask("setPaused", !paused)}>
              {paused ? "Resume" : "Pause"}
            </button>
            <button type="button" class="grow" onClick={() => openPage("shopper")}>
              Your page
            </button>
          </footer>
        </>
      ) : (
        <section class="card stack">
          <h2>Not set up yet</h2>
          <p class="muted">See what Cartwise collects and pair it with your server. It takes a minute.</p>
          <button type="button" class="primary" onClick={() => openPage("welcome")}>
            Set up Cartwise
          </button>
        </section>
      )}
    </main>
  );
}

/** The worker cannot ask for a location, so a device that has moved is located here, and never by a prompt. */
async function refreshPlace({ placeKind }: Status): Promise<void> {
  if (placeKind !== "cell") return;
  const { state } = await navigator.permissions.query({ name: "geolocation" });
  if (state === "granted") await ask("setPlace", await locate());
}

chrome.tabs
  .query({ active: true, currentWindow: true })
  .then(([tab]) => render(<Popup shop={shopOf(tab?.url)} />, document.body));
ask("reconnect")
  .then(refreshPlace)
  .catch(() => {});
