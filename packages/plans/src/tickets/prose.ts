/** A ticket's lines, less the code blocks and comments in which a template or an example may look like a criterion. */

export interface ProseLine {
  /** Without a heading's marks. */
  readonly text: string;
  readonly indent: number;
  /** Set for a heading. */
  readonly level?: number;
}

const FENCE = /^\s*(?:[-*+]\s+)?(`{3,}(?!.*`)|~{3,})/;
const UNDERLINE = /^ {0,3}(?:=+|-{2,})$/;

function withoutCode(lines: readonly string[]): string[] {
  let open: string | undefined;
  return lines.filter((line) => {
    const fence = FENCE.exec(line)?.[1];
    const isCode = open !== undefined || fence !== undefined;
    if (open === undefined) open = fence;
    else if (fence?.startsWith(open)) open = undefined;
    return !isCode;
  });
}

export function proseLines(markdown: string): ProseLine[] {
  const lines = withoutCode(markdown.split("\n"))
    .join("\n")
    .replaceAll(/(?<!`)<!--[^]*?(?:-->|$)/g, "")
    .split("\n")
    .map((line) => line.replaceAll("\t", "    ").replaceAll("\u00a0", " ").trimEnd());
  return lines.map((line, at): ProseLine => {
    const text = line.trimStart();
    const [, hashes, title = ""] = /^(#{1,6})(?![#\d!])\s*(.*?)(?: #+)?$/.exec(text) ?? [];
    if (hashes) return { text: title, indent: 0, level: hashes.length };
    if (UNDERLINE.test(line)) return { text: "", indent: 0 };
    const below = lines[at + 1] ?? "";
    const isUnderlined = UNDERLINE.test(below) && !lines[at - 1] && /^(?![-*+]\s|\d+[.)]\s)\S/.test(line);
    if (isUnderlined) return { text, indent: 0, level: below.includes("=") ? 1 : 2 };
    return { text, indent: line.length - text.length };
  });
}
