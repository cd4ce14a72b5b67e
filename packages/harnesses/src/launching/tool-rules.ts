/** What users write in `allowedTools` and `deniedTools`: a tool's name, or `tool(command)` for a shell command. */
export interface ToolRule {
  readonly tool: string;
  /** The start of a command. */
  readonly prefix?: string;
}

const GIT_WRITES =
  "add am apply bisect branch checkout cherry-pick clean clone commit config fetch gc merge mv notes pull push rebase remote reset restore revert rm stash submodule switch tag update-index update-ref worktree";

export const DENIED_IN_ISOLATION = [...GIT_WRITES.split(" ").map((verb) => `git ${verb}`), "gh"];

export function parseToolRule(text: string): ToolRule {
  const [, tool = text, prefix] = /^([^(]+)\((.*?)(?:[: ]?\*)?\)$/s.exec(text) ?? [];
  return prefix ? { tool, prefix } : { tool };
}
