export const COST_KEYS = [
  "day",
  "week",
  "month",
  "block",
  "model",
  "harness",
  "project",
  "publisher",
  "session",
  "shape",
  "run",
  "session-length",
] as const;
export type CostKey = (typeof COST_KEYS)[number];

/** The keys whose rows are periods. */
export const IN_ORDER_OF_TIME: ReadonlySet<CostKey> = new Set(["day", "week", "month", "block"]);
