import type { LaunchSpec } from "./launcher.ts";

export const instructedBrief = ({ brief, instructions }: LaunchSpec): string =>
  instructions?.trim() ? `${instructions.trimEnd()}\n\n${brief}` : brief;

/** Claude Code and Gemini CLI take a prompt that starts with a slash for a command of their own. */
export const neverACommand = (prompt: string): string => (/^\s*\//.test(prompt) ? `Task:\n\n${prompt}` : prompt);
