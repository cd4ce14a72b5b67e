/** All that a reviewer is given: the ticket, its criteria, the gates' logs and the diff, each within a bound. */
import { stripVTControlCharacters } from "node:util";
import type { Ticket } from "./read-ticket.ts";
import { quoteVerdicts } from "./verdict.ts";

export interface PacketGate {
  readonly name: string;
  readonly verdict: string;
  readonly log?: string | undefined;
}

export interface PacketParts {
  readonly ticket?: Pick<Ticket, "title" | "text" | "criteria"> | undefined;
  readonly diff: string;
  readonly gates: readonly PacketGate[];
}

const MAX_TICKET_CHARS = 20_000;
const MAX_DIFF_CHARS = 160_000;
const MAX_LOG_CHARS = 4000;

function fenced(text: string, language = "text"): string {
  const longest = text.matchAll(/`{3,}/g).reduce((most, [run]) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function head(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const kept = text.slice(0, maxChars).toWellFormed();
  return `${kept}\n[${text.length - kept.length} characters left out: read the file itself]\n`;
}

/** Runners sum up at the end. */
function tail(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return `[${text.length - maxChars} characters left out]\n${text.slice(-maxChars).toWellFormed()}`;
}

/** The longest files are cut first, so that a lock file does not push out the code. */
function boundedDiff(diff: string): string {
  const files = diff.split(/^(?=diff --git )/m);
  let leftChars = MAX_DIFF_CHARS;
  let shareChars = leftChars;
  for (const [at, chars] of files
    .map(({ length }) => length)
    .toSorted((a, b) => a - b)
    .entries()) {
    shareChars = Math.floor(leftChars / (files.length - at));
    if (chars > shareChars) break;
    leftChars -= chars;
  }
  const cut = files.map((file) => head(file, Math.max(shareChars, file.indexOf("\n"))));
  return head(cut.join(""), MAX_DIFF_CHARS * 1.25);
}

function gateSection({ name, verdict, log = "" }: PacketGate): string {
  const shown = tail(stripVTControlCharacters(log).trim(), MAX_LOG_CHARS);
  return `### Gate ${name}: ${verdict}${shown === "" ? "" : `\n\n${fenced(shown)}`}`;
}

/** No line of this may read as a verdict. */
function howToAnswer(criteria: Ticket["criteria"]): string {
  const [first] = criteria;
  return [
    "## Your answer",
    "",
    "Judge whether the diff does what was asked, and is sound. Edit nothing. Give each fault with its file and line.",
    ...(first
      ? [`Then write one line for each criterion, such as \`${first.id}: PASS\` or \`${first.id}: FAIL\`.`]
      : []),
    "End with one line that is either `VERDICT: PASS` or `VERDICT: FAIL`, and pass only if nothing failed.",
  ].join("\n");
}

export function reviewPacket({ ticket, diff, gates }: PacketParts): string {
  const criteria = ticket?.criteria ?? [];
  const list = criteria.map(({ id, text }) => `- ${id}: ${text}`).join("\n");
  const sections = [
    ticket ? `# Review: ${ticket.title}` : "# Review",
    ...(ticket ? ["## Ticket", fenced(head(ticket.text, MAX_TICKET_CHARS), "markdown")] : []),
    ...(list === "" ? [] : ["## Criteria", head(list, MAX_TICKET_CHARS)]),
    "## Gates",
    ...(gates.length > 0 ? gates.map(gateSection) : ["No gate has been run."]),
    "## Diff",
    diff.trim() === "" ? "Nothing has changed." : fenced(boundedDiff(diff), "diff"),
  ];
  return `${quoteVerdicts(sections.join("\n\n"))}\n\n${howToAnswer(criteria)}\n`;
}
