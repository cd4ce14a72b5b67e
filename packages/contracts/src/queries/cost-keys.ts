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
