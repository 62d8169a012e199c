import "../../ui/theme.css";
import "./welcome.css";
import { render } from "preact";
import { useStatus } from "../../client";
import { Consent } from "./Consent";
import { Pairing } from "./Pairing";
import { PlaceChoice } from "./PlaceChoice";
import { Step } from "./Step";

function Welcome() {
  const status = useStatus();
  if (!status) return null;
  const { consented, pairing, trouble, shops } = status;
  return (
    <main class="stack">
      <header class="stack">
        <img src="icons/icon.svg" alt="" width="56" height="56" />
        <h1>Welcome to Cartwise</h1>
        <p class="muted">
          It learns what you care about from what you pick, and shows you the best offers on the page. It runs
          on your own server, with no ads, affiliate links or telemetry.
        </p>
      </header>
      <Step number={1} title="Know what is collected" isOpen isDone={consented}>
        <Consent consented={consented} />
      </Step>
      <Step number={2} title="Pair with your server" isOpen={consented} isDone={!!pairing && !trouble}>
        <Pairing status={status} />
      </Step>
      <Step number={3} title="Say where you shop from" isOpen={!!pairing} isDone={!!pairing}>
        <PlaceChoice status={status} />
      </Step>
      <Step number={4} title="Enable a shop" isOpen={!!pairing} isDone={shops.length > 0}>
        <p>
          Search for something on any shop. Then open{" "}
          <img src="icons/icon.svg" alt="" width="16" height="16" /> Cartwise in the toolbar, where it may sit
          behind the puzzle piece, and choose <strong>Enable on this shop</strong>. Your picks appear at the
          right edge of the page.
        </p>
        {shops.length > 0 && (
          <p class="muted">
            Enabled on {new Intl.ListFormat("en").format(shops)}. <a href="shopper.html">Open your page</a>
          </p>
        )}
      </Step>
    </main>
  );
}

render(<Welcome />, document.body);
