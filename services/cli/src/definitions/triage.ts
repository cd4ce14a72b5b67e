import { type Command, Option } from "commander";
import { lazily, tabular } from "./parts.ts";

export function defineTriage(program: Command): void {
  tabular(program.command("triage"))
    .description("admit or hold tickets and issues, and say why")
    .argument("[items...]", "Markdown files, folders, issues or repositories (default: those known, and tracker.url)")
    .option("--write", "put one label and one comment on each issue")
    .option("--no-propose", "do not have the triage agent propose missing fields")
    .addOption(new Option("--report", "compare declared sizes with real cost and outcome").conflicts("write"))
    .action(lazily(() => import("../commands/triage/triage.ts")));

  program
    .command("lanes")
    .description("show or set the lanes that this machine's worker offers")
    .argument("[lanes...]", "such as host; `default` alone withdraws the others")
    .action(lazily(() => import("../commands/lanes.ts")));
}
