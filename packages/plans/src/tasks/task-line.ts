/** The first line of a task or a group: its box, number and marks. */

export interface TaskLine {
  readonly box: "open" | "ticked" | null;
  readonly id: string | null;
  readonly title: string;
  readonly parallel: boolean;
}

const LEAD = /^[\s>|]*(?:#{1,6}\s+|(?:[-*+]|\d+[.)])\s+|[-*+](?=\[))?/;
/** Kiro writes `[-]` for a task in progress, `[~]` for a queued one and `[ ]*` for an optional one. */
const BOX = /^\[(\s*(?:[xX✓✔✅~/-]\uFE0F?\s*)?)\](?!\((?!P\)))\\?\*?/u;
const ID = /^\[?(?:task\s+)?(T-?\d+[a-z]?(?:\.\d+)*|\d+(?:\.\d+)+[a-z]?|\d+[a-z]?(?=\*?[.):]))\]?\*?[.):]?(?=\s|$)/i;
const PARALLEL_MARK = /\[P\]|\(P\)/;
const GROUP_NUMBER =
  /^[^\p{L}\p{N}]*(?:(?:phase|step|stage|part|group|section|milestone|task(?: group)?|fase|フェーズ|阶段)\s*(\d+(?:\.\d+)*[a-z]?|(?<=\s)[A-Z])(?![a-z\d])|(\d+(?:\.\d+)*[a-z]?)(?=[\s.):]))[\s.):：–—-]*/iu;

/** Drops emphasis and escapes, and keeps code spans as they are. */
export const plain = (markdown: string): string =>
  markdown
    .replaceAll(/(`+).*?\1|\*\*|(?<!\w)__?|__?(?!\w)|\\(?=[[\]().*_])/g, (found, code?: string) => (code ? found : ""))
    .trim();

/** A line without its bullet, heading marks and emphasis. */
export const wordsOf = (line: string): string => plain(line.replace(LEAD, ""));

export const isSpecKitId = (id: string | null): boolean => id?.startsWith("T") ?? false;

export function readTaskLine(line: string): TaskLine {
  let rest = wordsOf(line).replace(/^[-*] (?=\[)/, "");
  const take = (pattern: RegExp): string | undefined => {
    const found = pattern.exec(rest);
    rest = rest.slice(found?.[0].length).trimStart();
    return found?.[1];
  };
  const boxBeforeId = take(BOX);
  const id = take(ID)?.replace(/^t/, "T") ?? null;
  const box = boxBeforeId ?? take(BOX);
  return {
    box: box === undefined ? null : /[x✓✔✅]/iu.test(box) ? "ticked" : "open",
    id,
    title: rest
      .replace(PARALLEL_MARK, "")
      .replace(/^[\s|:–—-]+/, "")
      .trim(),
    parallel: PARALLEL_MARK.test(rest),
  };
}

/** `## Phase 3.1: Setup` has the number `3.1` and the title `Setup`. */
export function readHeading(line: string): { readonly number: string | null; readonly title: string } {
  const words = (/^\s*\d/.test(line) ? plain(line) : wordsOf(line)).replace(/\s#+$/, "");
  const found = GROUP_NUMBER.exec(words);
  return { number: found?.[1] ?? found?.[2] ?? null, title: words.slice(found?.[0].length) || words };
}
