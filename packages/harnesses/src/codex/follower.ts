import { join } from "node:path";
import type { SessionReport } from "@outturn/contracts/events/transcripts";
import type { Follower } from "../launching/cli-launch.ts";
import { Tails, pathsIn, transcriptFolders } from "../launching/tails.ts";

const DAY_MS = 86_400_000;

export const findRollout = (env: NodeJS.ProcessEnv, session: string): string | undefined =>
  transcriptFolders("codex", env)
    .flatMap((folder) => pathsIn(folder, { recursive: true }))
    .find((file) => file.endsWith(`${session}.jsonl`));

/** Codex prints no usage until its end. A subagent's rollout lies among all others, and only its header tells whose it is. */
export class CodexFollower implements Follower {
  readonly files: string[];
  readonly #root: string;
  readonly #tails = new Tails();
  readonly #family = new Set<string | undefined>();
  /** Rollouts that are older than the launch, or whose header has been read. */
  readonly #settled: Set<string>;

  constructor(env: NodeJS.ProcessEnv, resumed: string | undefined) {
    this.#root = transcriptFolders("codex", env)[0] ?? "";
    this.files = resumed === undefined ? [] : [resumed];
    this.#settled = new Set(this.#recentRollouts());
  }

  read(session: string): SessionReport[] {
    this.#family.add(session);
    const known = this.files.flatMap((file) => this.#tails.read(file));
    const found = this.#recentRollouts().flatMap((file) => (this.#settled.has(file) ? [] : this.#consider(file)));
    return [...known, ...found];
  }

  #consider(file: string): SessionReport[] {
    const reports = this.#tails.read(file);
    const [first] = reports;
    if (!first) return [];
    this.#settled.add(file);
    if (!this.#family.has(first.id) && !this.#family.has(first.parent)) return [];
    this.#family.add(first.id);
    this.files.push(file);
    return reports;
  }

  /** Folders are named for the agent's local day, which is within one of UTC's. The oldest rollout is first. */
  #recentRollouts(): string[] {
    const days = [-DAY_MS, 0, DAY_MS].map((offsetMs) => new Date(Date.now() + offsetMs).toISOString().slice(0, 10));
    return days
      .flatMap((day) => pathsIn(join(this.#root, ...day.split("-"))))
      .filter((file) => file.endsWith(".jsonl"));
  }
}
