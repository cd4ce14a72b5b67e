export const SERVICE_NAMES = ["collector", "ledger", "calibrator"] as const;
export type ServiceName = (typeof SERVICE_NAMES)[number];

/** Each machine has its own collector. The other services are shared by all who use a log. */
export const instanceOf = (service: string, publisher: string): string | undefined =>
  service === "collector" ? publisher : undefined;
