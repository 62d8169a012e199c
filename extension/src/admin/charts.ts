/** The page's charts, by section. */

import type { ChartPlan } from "./chart";
import { amount, bytes, seconds, share } from "./units";

export const QUALITY: ChartPlan[] = [
  {
    title: "First pick right",
    about: "How often the top offer was picked (P@1), on lists not yet learned from.",
    unit: share,
    shape: "lines",
    series: [
      { figure: "precision", label: "Cartwise", tone: "main" },
      { figure: "shop_precision", label: "Shop's order", tone: "second" },
    ],
  },
  {
    title: "Panel picks taken",
    about: "The share of all picks that shoppers made in the panel, not on the shop's page.",
    unit: share,
    shape: "lines",
    series: [{ figure: "panel_share", label: "From the panel", tone: "main" }],
  },
];

export const HEALTH: ChartPlan[] = [
  {
    title: "Events",
    about: "Sent by extensions and imports.",
    unit: amount,
    shape: "bars",
    series: [
      { figure: "accepted", label: "Accepted", tone: "main" },
      { figure: "rejected", label: "Rejected", tone: "bad" },
    ],
  },
  {
    title: "Backlog",
    about: "Work that is waiting.",
    unit: amount,
    shape: "lines",
    series: [
      { figure: "lag", label: "Events", tone: "main" },
      { figure: "stale_models", label: "Models", tone: "second" },
    ],
  },
  {
    title: "From click to model",
    about: "Until a pick is learned.",
    unit: seconds,
    shape: "lines",
    series: [
      { figure: "to_model_median", label: "Median", tone: "main" },
      { figure: "to_model_p95", label: "95th percentile", tone: "second" },
    ],
  },
  {
    title: "Requests",
    about: "To the shoppers' API.",
    unit: amount,
    shape: "bars",
    series: [
      { figure: "answered", label: "Answered", tone: "main" },
      { figure: "server_errors", label: "Failed (5xx)", tone: "bad" },
    ],
  },
  {
    title: "Time to rank",
    about: "How long a page waits for its picks.",
    unit: seconds,
    shape: "lines",
    series: [
      { figure: "rank_median", label: "Median", tone: "main" },
      { figure: "rank_p95", label: "95th percentile", tone: "second" },
    ],
  },
  {
    title: "Redis memory",
    about: "Histories, counters and models.",
    unit: bytes,
    shape: "lines",
    series: [{ figure: "memory", label: "In use", tone: "main" }],
  },
];
