import { render } from "preact";
import { ask, onNotice } from "../client";
import type { Page } from "../messages";
import { price } from "../ui/format";
import { Panel } from "./panel";
import "./panel.css";
import "./errand.css";

const collapsed = ask("setting", "collapsed");
let asked = 0;
let shown = 0;

async function show(turn: number, page: Page | null): Promise<void> {
  const startsCollapsed = (await collapsed) === true;
  if (turn < shown) return;
  shown = turn;
  render(<Panel page={page} startsCollapsed={startsCollapsed} />, document.body);
}

async function showPage(): Promise<void> {
  await show(++asked, await ask("page"));
}

onNotice("page", showPage);
void showPage();
// While the worker answers, the empty panel loads its fonts, and the first price its locale's data.
void show(0, null);
price(0, "USD");
