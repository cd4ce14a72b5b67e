/** Finds a ticket's acceptance criteria, and gives an id to each that has none. */
import type { ProseLine } from "./prose.ts";

export interface Criterion {
  readonly id: string;
  readonly text: string;
}

interface Item {
  readonly id: string | undefined;
  readonly indent: number;
  text: string;
}

/** In order of preference: a "Definition of done" beside the criteria is the team's, not the ticket's. */
const HEADINGS = [
  /^(?:acceptance(?: criteri(?:a|on)| tests| scenarios)?|criteria|acs?)(?: \(.*\))?$/i,
  /^(?:success criteria|done when|definition of done)$/i,
];
const MARKER = /^(?:[-*+•–]\s+|[-*+•]$|\(?\d{1,3}[.)](?:\s+|$)|(?=\[[ xX]\]))(?:\[[ xX]?\]\s*)?/;
/** Any id, where punctuation or emphasis sets it apart. "UTF-8 is read" has none. */
const SET_APART =
  /^[*_`[(]*([a-z]{1,5}[-_]?\d+(?:\.\d+)*[a-z]?)(?:[*_`\])]+[:.]?|:|\.(?!\d)|(?=\s+[-–—]\s))[*_]*(?:\s+[-–—:])?\s*/i;
const USUAL = /^[*_`[(]*(C-?\d+(?:\.\d+)*|AC[- ]?\d+(?:\.\d+)*)[*_`\]):.]*(?:\s+[-–—:])?[*_]*(?:\s+|$)/i;
const PLACEHOLDER = /^[\W_]*(?:(?:none|n\/a|tbd|tbc|todo|no response)[\W_]*)?$/i;
/** A line that stands for a heading in plain text, such as "Out of scope:" or "**Notes**". */
const LABEL = /^(?:\*\*[^*]+\*\*:?|[\w ]{1,40}:)$/;
/** Five words or more, which do not put the criteria off. */
const SENTENCE = /^(?![\W_]*(?:none|no criteria|tbd|tbc|todo|to be|see)\b)(?:\S+\s+){4}\S/i;
const LABEL_LEVEL = 7;

const hasWords = (text: string): boolean => /[^\0-\x7f]/.test(text.replaceAll("…", "")) || !PLACEHOLDER.test(text);

const wordsOf = (heading: string): string =>
  heading
    .replace(/^[^\p{L}]+/u, "")
    .replace(/(?<=[\p{L})])[^\p{L})]+$/u, "")
    .replaceAll(/[\s_-]+/g, " ");

function withId(text: string): { id: string | undefined; text: string } {
  const [label = "", id] = SET_APART.exec(text) ?? USUAL.exec(text) ?? [];
  const rest = text.slice(label.length);
  const isBoldLeftOpen = label.split("**").length === 2;
  return {
    id: id?.replace(/^[a-z]+/i, (letters) => letters.toUpperCase()).replace(" ", "-"),
    text: isBoldLeftOpen ? rest.replace("**", "") : rest,
  };
}

const cellsOf = (row: string): string =>
  row
    .split("|")
    .map((cell) => cell.trim())
    .filter(Boolean)
    .join(" - ");

function itemsIn(lines: readonly ProseLine[]): Item[] {
  const items: Item[] = [];
  let open: Item | undefined;
  for (const [at, { text, indent, level }] of lines.entries()) {
    if (text === "") continue;
    const marker = level === undefined ? MARKER.exec(text)?.[0] : undefined;
    const isRow = text.startsWith("|");
    const own = withId(isRow ? cellsOf(text) : text.slice(marker?.length ?? 0));
    const isNested = open !== undefined && level === undefined && indent >= open.indent + 2;
    const isWrapped = level === undefined && !isRow && lines[at - 1]?.text !== "";
    if (own.id !== undefined || (marker !== undefined && !isNested)) {
      // All that stands under a heading with an id belongs to it.
      open = { ...own, indent: level === undefined ? indent : -2 };
      items.push(open);
    } else if (open && (isNested || isWrapped)) open.text = `${open.text} ${own.text}`.trim();
    else open = undefined;
  }
  return items.filter(({ text }) => hasWords(text));
}

function sectionUnder(heading: ProseLine, lines: readonly ProseLine[]): ProseLine[] {
  const rest = lines.slice(lines.indexOf(heading) + 1);
  const levelOf = ({ level, text, indent }: ProseLine) =>
    level ?? (indent === 0 && LABEL.test(text) ? LABEL_LEVEL : Infinity);
  const own = heading.level ?? LABEL_LEVEL;
  const end = rest.findIndex((line) => levelOf(line) <= own && withId(line.text).id === undefined);
  return end < 0 ? rest : rest.slice(0, end);
}

/** Criteria that were typed, or pasted, without any list: the lines of the first paragraph. */
function sentencesIn(section: readonly ProseLine[]): Item[] {
  const start = section.findIndex(({ text }) => text !== "");
  const end = section.findIndex(({ text, level }, at) => at >= start && (text === "" || level !== undefined));
  const paragraph = section
    .slice(start, end < 0 ? undefined : end)
    .filter(({ text }) => !MARKER.test(text) && SENTENCE.test(text));
  return paragraph.map(({ text, indent }) => ({ id: undefined, indent, text }));
}

/** An id that is used twice is one criterion with both texts. */
function numbered(items: readonly Item[]): Criterion[] {
  const taken = new Set(items.map(({ id }) => id));
  const texts = new Map<string, string[]>();
  let next = 1;
  for (const { id: written, text } of items) {
    while (taken.has(`C${next}`)) next++;
    const id = written ?? `C${next++}`;
    texts.set(id, [...(texts.get(id) ?? []), text]);
  }
  return [...texts].map(([id, parts]) => ({ id, text: parts.join("; ") }));
}

/** Without a heading, only lines with an id such as C1 or AC-2 are criteria. */
export function readCriteria(lines: readonly ProseLine[]): { criteria: Criterion[]; headings: ProseLine[] } {
  const titled = (pattern: RegExp) =>
    lines.filter(({ text, level }) => (level !== undefined || !MARKER.test(text)) && pattern.test(wordsOf(text)));
  const headings = HEADINGS.map(titled).find((found) => found.length > 0) ?? [];
  const section = [...new Set(headings.flatMap((heading) => sectionUnder(heading, lines)))];
  const items =
    headings.length > 0
      ? itemsIn(section)
      : itemsIn(lines.filter(({ level }) => level !== 1)).filter(({ id = "" }) => /^A?C-?\d/.test(id));
  return { criteria: numbered(items.length > 0 ? items : sentencesIn(section)), headings };
}
