/** What the gateway needs of this machine, by the code that the commands use, so that both give the same answers. */
import { statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { resolveConfig } from "@outturn/contracts/config";
import { BadInput } from "@outturn/contracts/errors";
import type { Machine, PlanOptions } from "@outturn/gateway/premises";
import { readPlan } from "@outturn/plans/tasks/read-plan";
import { pathsInInbox, removeFromInbox } from "../client/inbox.ts";
import { loadProject } from "../config/load-config.ts";
import type { Home } from "../home.ts";
import { localTimeZone } from "../output/time-zone.ts";
import { fileSizer } from "../planning/file-sizes.ts";
import { outlineOf } from "../planning/load-plan.ts";
import { settingsOf } from "../planning/question.ts";
import { hostStatus } from "../status/host-status.ts";

const PLAN_NAME = "tasks.md";

/** Without a folder the defaults hold. */
function projectIn({ directory }: PlanOptions) {
  if (directory === undefined) return { root: "", config: resolveConfig({}) };
  if (isAbsolute(directory) && statSync(directory, { throwIfNoEntry: false })?.isDirectory())
    return loadProject(directory, directory);
  throw new BadInput({ message: `directory (${directory}) must be the whole path of a folder on this machine.` });
}

export const machineOf = ({ folder }: Home): Machine => ({
  timezone: localTimeZone(),
  status: hostStatus,
  inbox: { paths: () => pathsInInbox(folder), remove: (paths) => removeFromInbox(folder, paths) },
  settingsOf: (options) => settingsOf(projectIn(options), options),
  readPlan(text, options) {
    const plan = readPlan(Buffer.from(text), "plan");
    const [{ root }, { directory }] = [projectIn(options), options];
    const sizesOf = directory === undefined ? (path: string) => [{ path, bytes: null }] : fileSizer(root, directory);
    return { plan: outlineOf(plan, join(directory ?? root, PLAN_NAME), root, sizesOf), warnings: plan.warnings };
  },
});
