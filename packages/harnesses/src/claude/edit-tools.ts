/** The tools with which Claude Code edits files. A read-only agent is denied them by name. */
export const EDIT_TOOLS = ["Edit", "Write", "NotebookEdit"];

/** Transcripts of older versions also have MultiEdit. */
export const RECORDED_EDIT_TOOLS = [...EDIT_TOOLS, "MultiEdit"];
