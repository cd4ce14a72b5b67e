import { rmSync } from "node:fs";
import { join } from "node:path";
import { io } from "../../io.ts";
import { namesIn } from "../../paths.ts";
import type { Worktree } from "./state.ts";

const UNFINISHED = /\.lock$|^(?:MERGE_|BISECT_|rebase-)|^(?:CHERRY_PICK_HEAD|REVERT_HEAD|SQUASH_MSG|sequencer)$/;

/** Forgets a merge, rebase or lock that an agent left. The agent has ended, and these belong to its worktree alone. */
export const forgetUnfinished = ({ gitDir, folder }: Worktree) =>
  io(`tidy the git folder of ${folder}`, () => {
    for (const name of namesIn(gitDir) ?? []) {
      if (UNFINISHED.test(name)) rmSync(join(gitDir, name), { recursive: true, force: true });
    }
  });
