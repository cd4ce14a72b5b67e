import { basename, join, parse } from "node:path";
import type { Harness } from "../harness.ts";
import { pathList } from "../reading/path-list.ts";
import { claudeRecords } from "./records.ts";

const projectsOf = (folder: string) => (basename(folder) === "projects" ? folder : join(folder, "projects"));

export const claude: Harness = {
  name: "claude",
  title: "Claude Code",
  readerVersion: 1,
  folders(env, home) {
    const named = pathList(env.CLAUDE_CONFIG_DIR);
    const usual = [join(home, ".claude"), join(env.XDG_CONFIG_HOME || join(home, ".config"), "claude")];
    return (named.length > 0 ? named : usual).map(projectsOf);
  },
  sideFiles:
    /\/history\.jsonl$|\/subagents\/.*\/journal\.jsonl$|\/tool-results$|\/\.claude\/(?:plugins|file-history|shell-snapshots|worktrees)$/,
  companionFolder(file) {
    const { dir, name } = parse(file);
    return join(dir, name, "subagents");
  },
  records: claudeRecords,
};
