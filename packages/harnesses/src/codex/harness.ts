import { join } from "node:path";
import type { Harness } from "../harness.ts";
import { pathList } from "../reading/path-list.ts";
import { codexRecords } from "./records.ts";

export const codex: Harness = {
  name: "codex",
  title: "Codex",
  readerVersion: 1,
  folders(env, home) {
    const named = pathList(env.CODEX_HOME);
    const homes = named.length > 0 ? named : [join(home, ".codex")];
    return homes.flatMap((folder) => [join(folder, "sessions"), join(folder, "archived_sessions")]);
  },
  sideFiles: /\/(?:history|session_index)\.jsonl$|\/\.codex\/(?:log|plugins|skills|worktrees|\.tmp)$/,
  records: codexRecords,
};
