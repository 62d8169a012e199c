/** The frame's shell: open or collapsed, and which tab shows. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import logo from "../../static/icons/icon.svg";
import { ask, onNotice } from "../client";
import type { FrameBox, Page } from "../messages";
import { Feedback } from "../ui/feedback";
import { IconButton } from "../ui/icon";
import { ErrandTab } from "./errand-tab";
import { PicksTab } from "./picks-tab";
import { ProductTab } from "./product-tab";
import { Tabs } from "./tabs";

// The shop can measure the frame, so its size never depends on what it holds.
const OPEN: FrameBox = { width: 404, height: 700, right: 0, anchor: "bottom" };
const COLLAPSED: FrameBox = { width: 30, height: 44, right: 0, anchor: "middle" };

export function Panel({ page, startsCollapsed }: { page: Page | null; startsCollapsed: boolean }) {
  const [collapsed, setCollapsed] = useState(startsCollapsed);
  const [tab, setTab] = useState(0);
  const toggled = useRef(false);

  const toggle = () => {
    toggled.current = true;
    setCollapsed(!collapsed);
    void ask("setSetting", "collapsed", !collapsed);
  };

  useLayoutEffect(() => {
    void ask("resize", collapsed ? COLLAPSED : OPEN);
    if (toggled.current)
      document.querySelector<HTMLElement>(".handle, [role=tab][aria-selected=true]")?.focus();
    const onKey = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !collapsed && !document.querySelector("dialog[open]")) toggle();
    };
    addEventListener("keydown", onKey);
    const stopHearing = onNotice("toggle", toggle);
    return () => {
      removeEventListener("keydown", onKey);
      stopHearing();
    };
  }, [collapsed]);

  if (collapsed) {
    return (
      <main>
        <h1 class="visually-hidden">Cartwise</h1>
        <button type="button" class="handle" title="Open Cartwise (Alt+Shift+K)" onClick={toggle}>
          <img src={logo} alt="Open Cartwise" width={26} height={26} />
        </button>
      </main>
    );
  }
  return (
    <main class="panel">
      <Feedback>
        <header class="row">
          <img src={logo} alt="" width={24} height={24} />
          <h1>Cartwise</h1>
          <Tabs
            names={[page?.kind === "product" ? "This product" : "Picks", "Errand"]}
            selected={tab}
            select={setTab}
          />
          <IconButton
            icon="settings"
            label="Your preferences and data"
            onClick={() => ask("openPage", "shopper")}
          />
          <IconButton icon="collapse" label="Collapse Cartwise" onClick={toggle} />
        </header>
        <div class="tab" role="tabpanel" aria-labelledby={`tab-${tab}`}>
          {page && tab === 0 && page.kind === "listing" && <PicksTab key={page.list} page={page} />}
          {page && tab === 0 && page.kind === "product" && <ProductTab key={page.list} page={page} />}
          {page && tab === 1 && <ErrandTab page={page} />}
        </div>
      </Feedback>
    </main>
  );
}
