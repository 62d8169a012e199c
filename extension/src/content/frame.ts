/** The panel's frame on the page. It has the extension's origin, so the shop's scripts cannot read it. */

import { newId } from "../events";
import type { FrameBox } from "../messages";

const MARK = "data-cartwise";
const MARGIN = 12;
const LEAVING_MS = 4000;

export const isPanelHost = (node: Node | undefined) => node instanceof Element && node.hasAttribute(MARK);

/** Set through the object model, which a content security policy allows, and above any style sheet. */
function setStyle(element: HTMLElement, properties: Record<string, string>): void {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, value, "important");
}

export class PanelFrame {
  /** Only this script and the frame know it, so the worker can tell our frame from one that a shop embeds. */
  readonly pass = newId();
  // A shop could define a custom element of ours, and so reach its shadow root.
  private readonly host = document.createElement("div");
  private readonly frame = document.createElement("iframe");
  private isLeaving = false;

  constructor(signal: AbortSignal) {
    // Firefox ends the script of a former version without letting it tidy up.
    for (const stale of document.querySelectorAll(`[${MARK}]`)) stale.remove();
    this.host.setAttribute(MARK, "");
    this.host.attachShadow({ mode: "closed" }).append(this.frame);
    this.frame.src = `${chrome.runtime.getURL("panel.html")}#${this.pass}`;
    this.frame.title = "Cartwise";
    // The top layer is above any z-index, and outside the page's transforms and filters.
    this.frame.popover = "manual";
    setStyle(this.host, { all: "initial", display: "none" });
    setStyle(this.frame, {
      all: "initial",
      position: "fixed",
      width: "0",
      height: "0",
      "max-height": `calc(100% - ${2 * MARGIN}px)`,
      // Unless this matches the panel's own, the browser paints an opaque backdrop.
      "color-scheme": "light dark",
    });
    signal.addEventListener("abort", () => this.host.remove());
    addEventListener("beforeunload", () => this.stepAside(signal), { signal });
  }

  /** Chromium keeps no page for Back that holds an extension's frame. After a download, the page stays. */
  private stepAside(signal: AbortSignal): void {
    this.isLeaving = true;
    this.host.remove();
    setTimeout(() => {
      this.isLeaving = false;
      if (!signal.aborted && this.host.style.display !== "none") this.show();
    }, LEAVING_MS);
  }

  /** Starts loading the frame, or puts it back where a shop's framework has swept it away. */
  mount(): void {
    // The end of the body is the one place where React's hydration lets a stranger stand.
    if (!this.host.isConnected && !this.isLeaving) document.body.append(this.host);
  }

  show(): void {
    this.mount();
    setStyle(this.host, { display: "contents" });
    if (this.host.isConnected) this.frame.togglePopover(true);
  }

  hide(): void {
    setStyle(this.host, { display: "none" });
  }

  resize({ width, height, right, anchor }: FrameBox): void {
    setStyle(this.frame, {
      width: `${width}px`,
      height: `${height}px`,
      "max-width": `calc(100% - ${right}px)`,
      inset: `${MARGIN}px ${right}px ${MARGIN}px auto`,
      "margin-top": anchor === "top" ? "0" : "auto",
      "margin-bottom": anchor === "bottom" ? "0" : "auto",
    });
  }

  focus(): void {
    this.frame.focus();
  }
}
