import { type Command, Option } from "commander";
import { amount, lazily, positive } from "./parts.ts";

const OUT = ["--out <folder>", "where to write the report and the packet (default: in OUTTURN_HOME)"] as const;
const DETACH = ["--detach", "start it, and do not wait for the end"] as const;

/** What every command that starts a run takes. */
const starting = (command: Command): Command =>
  command
    .option("--dry-run", "show the steps and the cost, and run nothing")
    .option(...DETACH)
    .option("--no-merge", "stop once the work has passed its gates")
    .option("-y, --yes", "do not ask before starting");

export function defineRunning(program: Command): void {
  program.commandsGroup("Running:");

  starting(program.command("apply"))
    .description("run a plan, each step with a fresh agent, and land it")
    .argument("<plan>", "a tasks.md, or the folder that holds one")
    .option("--model <name>", "the agents' model (default: the programmer's in outturn.yaml)")
    .option("--effort <level>", "their reasoning effort (default: the programmer's in outturn.yaml)")
    .option("--context <tokens>", "the context window (default: budget.contextTokens in outturn.yaml)", positive)
    .option("--parallel <steps>", "steps that may run at once (default: parallel in outturn.yaml)", positive)
    .action(lazily(() => import("../commands/apply/apply.ts")));

  starting(program.command("implement"))
    .description("take tickets from failing tests to a merge, with fresh agents side by side")
    .argument("[tickets...]", "Markdown files or issues; with --ready also folders and repositories")
    .option("--force", "run what triage holds back, and record that")
    .addOption(new Option("--pr", "open a pull request in place of merging").conflicts(["detach", "merge"]))
    .addOption(new Option("--push", "push each merge, and close its issue").conflicts(["detach", "merge", "pr"]))
    .addOption(new Option("--ready", "take the admitted items one after another").conflicts(["detach", "force"]))
    .option("--cost <usd>", "with --ready: the money for them all (default: budget.costUsd in outturn.yaml)", amount)
    .option(
      "--tokens <tokens>",
      "with --ready: the tokens for them all (default: budget.totalTokens in outturn.yaml)",
      positive,
    )
    .action(lazily(() => import("../commands/implement/implement.ts")));

  program
    .command("experiment")
    .description("replay merged changes under several arms, and compare them")
    .argument("<file>", "the experiment, in YAML")
    .option("--dry-run", "quote the runs, tokens and money, and run nothing")
    .option("--drafts <file>", "write the experiment with each brief spelt out, to edit, and run nothing")
    .option(...OUT)
    .option(...DETACH)
    .option("-y, --yes", "do not ask before starting")
    .action(lazily(() => import("../commands/experiment/experiment.ts")));

  program
    .command("results")
    .description("an experiment's report and blind packet")
    .argument("<run>", "as `outturn runs` lists it")
    .option("--grades <file>", "record a person's grades of the packet, and unblind them")
    .option(...OUT)
    .action(lazily(() => import("../commands/experiment/results.ts")));

  program
    .command("resume")
    .description("follow a run to its end, continuing it if it was cut off")
    .argument("<run>", "as `outturn runs` lists it")
    .option("--note <text>", "tell the next agent something")
    .option("--cost <usd>", "the whole run's money budget", amount)
    .option("--tokens <tokens>", "the whole run's token budget", positive)
    .option("--attempts <count>", "the attempts that each step may use in all", positive)
    .option("--minutes <minutes>", "the time for each attempt", amount)
    .option("--context <tokens>", "the context window", positive)
    .option("--merge", "land a run that was started with --no-merge")
    .option(...DETACH)
    .action(lazily(() => import("../commands/resume.ts")));

  program
    .command("cancel")
    .description("stop a run; its work is kept")
    .argument("<run>", "as `outturn runs` lists it")
    .action(lazily(() => import("../commands/cancel.ts")));

  program
    .command("trace")
    .description("show a run in Jaeger, or export it to the OTEL_* endpoint")
    .argument("<run>", "as `outturn runs` lists it")
    .action(lazily(() => import("../commands/trace.ts")));
}
