import { BadInput } from "@outturn/contracts/errors";
import { LIMITS, tooDeep } from "@outturn/contracts/limits";
import { parseDocument } from "yaml";
import { aliasFault, tooDeepAt } from "../yaml-limits.ts";

const BLOCK = /^(\s*---[ \t]*\n)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
/** Markdown may open with a rule too, so only these keys show that front matter was meant. */
const KNOWN_KEY = /^\s*(?:tests|files)\s*:/im;
/** Plain text needs a blank line after it, since a rule right below would make it a heading. */
const TITLE_ON_TOP = /^\s*(?:#.*\n|(?!---|```|~~~)\S.*\n[ \t]*\n)/;

interface Split {
  readonly frontMatter: Record<string, unknown>;
  readonly text: string;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function parse(yaml: string): { value: unknown } | { fault: string; offset: number } {
  const deepAt = tooDeepAt(yaml);
  if (deepAt !== undefined) return { fault: tooDeep("It"), offset: deepAt };
  const document = parseDocument(yaml, { prettyErrors: false, logLevel: "error" });
  const [error] = document.errors;
  if (error) return { fault: error.message, offset: error.pos[0] };
  try {
    return { value: yaml.trim() === "" ? {} : document.toJS({ maxAliasCount: LIMITS.yamlAliases }) };
  } catch (cause) {
    return { fault: aliasFault(cause), offset: 0 };
  }
}

/** People type a title above the front matter. Under a title, only valid YAML with a known key is taken for it. */
function withTitleBelow(source: string): string {
  const [title = ""] = TITLE_ON_TOP.exec(source) ?? [];
  const [block, , yaml = ""] = (title && BLOCK.exec(source.slice(title.length))) || [];
  if (block === undefined || !KNOWN_KEY.test(yaml)) return source;
  const parsed = parse(yaml);
  if (!("value" in parsed && isRecord(parsed.value))) return source;
  return `${block.trimEnd()}\n${title.trim()}\n\n${source.slice(title.length + block.length)}`;
}

export function splitFrontMatter(written: string, name: string): Split {
  const source = withTitleBelow(written);
  const [block, opening = "", yaml = ""] = BLOCK.exec(source) ?? [];
  if (block === undefined && /^\s*---\s*\n\s*(?:tests|files)\s*:/i.test(source)) {
    throw new BadInput({ message: `${name}: the front matter is never closed. End it with a line of ---.` });
  }
  const parsed = parse(yaml);
  if (block !== undefined && "value" in parsed && isRecord(parsed.value)) {
    const entries = Object.entries(parsed.value).map(([key, value]) => [key.toLowerCase(), value] as const);
    return { frontMatter: Object.fromEntries(entries), text: source.slice(block.length).trim() };
  }
  if (!KNOWN_KEY.test(yaml)) return { frontMatter: {}, text: source.trim() };
  const { fault, offset } = "fault" in parsed ? parsed : { fault: "It must be keys with values", offset: 0 };
  const line = source.slice(0, opening.length + offset).split("\n").length;
  throw new BadInput({
    message: `${name}, line ${line}: the front matter is not valid YAML. ${fault}. Put a path with brackets or a star in quotes.`,
  });
}
