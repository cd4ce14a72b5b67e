/** What every report needs. A host with the managed server starts these at once, and the others when a run needs them. */
export const REPORTING_SERVICES = ["collector", "ledger", "calibrator"] as const;
export const RUNNING_SERVICES = [...REPORTING_SERVICES, "executor", "worker"] as const;
export const SERVICES_WITH_VIEWS = [...REPORTING_SERVICES, "executor", "triage"] as const;
export const SERVICE_NAMES = [...SERVICES_WITH_VIEWS, "worker"] as const;
/** The gateway only asks, so no run or report waits for it. */
export const STARTABLE = [...SERVICE_NAMES, "gateway"] as const;
export type ServiceName = (typeof STARTABLE)[number];

/** Each machine has its own collector and worker. The other services are shared by all who use a log. */
export const instanceOf = (service: string, publisher: string): string | undefined =>
  service === "collector" || service === "worker" ? publisher : undefined;
