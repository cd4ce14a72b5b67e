import type { Agent } from "@outturn/contracts/config";
import { CouldNotRun } from "@outturn/contracts/errors";
import { claudeLauncher } from "../claude/launcher.ts";
import { commandLauncher } from "../command/launcher.ts";
import type { Launcher } from "./launcher.ts";

const LAUNCHERS: Partial<Record<Agent["harness"], Launcher>> = { claude: claudeLauncher, command: commandLauncher };

export function launcherFor(harness: Agent["harness"]): Launcher {
  const launcher = LAUNCHERS[harness];
  if (!launcher) throw new CouldNotRun({ message: `This version cannot launch ${harness}.` });
  return launcher;
}
