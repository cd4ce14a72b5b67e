import { existsSync } from "node:fs";
import { join } from "node:path";
import type { SessionReport } from "@outturn/contracts/events/transcripts";
import type { Follower } from "../launching/cli-launch.ts";
import { Tails, pathsIn, transcriptFolders } from "../launching/tails.ts";

/** A search looks into every project's folder. Nothing waits for it: the main session's calls are also streamed. */
const SEARCH_EVERY_MS = 200;

export const findTranscript = (env: NodeJS.ProcessEnv, session: string): string | undefined =>
  transcriptFolders("claude", env)
    .flatMap((folder) => pathsIn(folder))
    .map((project) => join(project, `${session}.jsonl`))
    .find((file) => existsSync(file));

/** Only the transcripts have the output tokens of subagents. */
export class ClaudeFollower implements Follower {
  files: string[] = [];
  readonly #env: NodeJS.ProcessEnv;
  readonly #tails = new Tails();
  #searchedMs = 0;

  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  read(session: string, atEnd: boolean): SessionReport[] {
    const main = this.files[0] ?? this.#search(session, atEnd);
    if (main === undefined) return [];
    const subagents = pathsIn(join(main.replace(/\.jsonl$/, ""), "subagents"), { recursive: true });
    this.files = [main, ...subagents.filter((file) => /[\\/]agent-[^\\/]+\.jsonl$/.test(file))];
    return this.files.flatMap((file) => this.#tails.read(file));
  }

  #search(session: string, atEnd: boolean): string | undefined {
    if (!atEnd && Date.now() - this.#searchedMs < SEARCH_EVERY_MS) return undefined;
    this.#searchedMs = Date.now();
    return findTranscript(this.#env, session);
  }
}
