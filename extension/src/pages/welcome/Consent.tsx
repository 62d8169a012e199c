import { ask } from "../../client";

function Terms() {
  return (
    <div class="stack">
      <div class="terms">
        <div class="stack">
          <h3>On shops that you enable</h3>
          <ul>
            <li>Your search words, or the category you browse</li>
            <li>
              The offers on the page, with title, link, picture, price and rating, and which came into view
            </li>
            <li>Which of them you opened, put in the cart or dismissed</li>
            <li>The time, and a rough place of your choosing</li>
          </ul>
        </div>
        <div class="stack">
          <h3>Never</h3>
          <ul>
            <li>Any site that you have not enabled</li>
            <li>Private windows</li>
            <li>Sign-in, account, cart and checkout pages</li>
            <li>What you type into forms</li>
            <li>Any address but the offers' own links</li>
          </ul>
        </div>
      </div>
      <p class="notice">
        <strong>Who can read it.</strong> It goes only to the server that you pair with, and whoever runs that
        server can read all of it. Shops cannot. Other shoppers on it get hints only from what at least three
        people picked. You can pause, export or erase at any time.
      </p>
    </div>
  );
}

export function Consent({ consented }: { consented: boolean }) {
  if (consented) {
    return (
      <details>
        <summary>You agreed. Read it again</summary>
        <Terms />
      </details>
    );
  }
  return (
    <>
      <Terms />
      <div class="row">
        <button type="button" class="primary" onClick={() => ask("consent")}>
          I agree
        </button>
        <span class="muted">Until you do, nothing is read.</span>
      </div>
    </>
  );
}
