/** Clears up after a worker that was killed: its agents are ended, its work is saved, and its attempts are given back. */
import { existsSync, rmSync } from "node:fs";
import * as Effect from "effect/Effect";
import { attemptBranch } from "@outturn/contracts/runs/names";
import { tryLock } from "@outturn/projection/lock";
import { openRepository } from "@outturn/workspace/git/repository";
import { salvage } from "@outturn/workspace/git/worktree";
import { endLeftovers } from "@outturn/workspace/processes/supervisor";
import { report } from "./attempt/carry-out.ts";
import { attemptFolders, lockIn, readJournal, worktreeIn } from "./attempt/journal.ts";
import { unfinishedMessage } from "./attempt/workbench.ts";

const recoverAttempt = Effect.fnUntraced(function* (folder: string) {
  const journal = readJournal(folder);
  if (!journal || !(yield* tryLock(lockIn(folder), 0))) return;
  const { key, root, unsaved, worktree = worktreeIn(folder) } = journal;
  yield* endLeftovers(folder);
  if (root !== undefined && existsSync(worktree)) {
    const repository = yield* openRepository(root, process.env);
    yield* salvage(
      repository,
      worktree,
      unsaved ? { branch: attemptBranch(key), message: unfinishedMessage(key) } : "discard",
    );
  }
  yield* report(key, { ending: "lost", reason: "Its worker was stopped." });
  if (!existsSync(worktreeIn(folder))) rmSync(folder, { recursive: true, force: true });
}, Effect.scoped);

/** A folder that cannot be saved is left as it is. */
export const recover = (workFolder: string) =>
  Effect.forEach(attemptFolders(workFolder), (folder) =>
    Effect.catch(recoverAttempt(folder), ({ message }) =>
      Effect.logWarning(`The work in ${folder} was left there: ${message}`),
    ),
  );
