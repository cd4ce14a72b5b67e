/** What a plan says about the order of its groups, in their own lines or in a section on dependencies. */
import { BadInput } from "@outturn/contracts/errors";
import type { SourceLine, WrittenGroup } from "./plan.ts";
import { DEPENDS_ON, leadingReferences, lookUp, mentionedGroups, storyOf, type Reference } from "./references.ts";
import { wordsOf } from "./task-line.ts";

export interface Statement {
  readonly group: WrittenGroup;
  readonly needs: readonly WrittenGroup[];
  /** It names all that the group waits for, so the order of the file no longer binds it. */
  readonly complete: boolean;
}

export interface Known {
  readonly groups: readonly WrittenGroup[];
  readonly headingNumbers: readonly string[];
}

const NOTHING = /^(?:none|nothing|no dependencies|n\/a)\s*(?:$|[.()\]–—-])/i;
const INDEPENDENT = /[([]independent[)\]]|^independent(?:\s*:\s*(?:yes|true)| of (?:the |all )?other \w+)?\.?$/i;
const EVERYTHING = /\b(?:all|every|previous|prior|earlier)\b/i;
const NOT_A_NEED =
  /(?:independent(?:ly)? (?:of|from)|parallel (?:with|to)|may integrate with|no dependenc\w+ on|blocks)[^,;(-]*/gi;

function resolve(reference: Reference, line: number, group: WrittenGroup, known: Known) {
  const named = lookUp(known.groups, reference);
  if (named.length > 0 || known.headingNumbers.includes(reference.from)) return { needs: named, whole: true };
  const tasks = lookUp(
    known.groups.flatMap((other) => other.tasks),
    reference,
  );
  if (tasks.length > 0 || /^T/i.test(reference.from)) {
    const holders = known.groups.filter((other) => other.tasks.some((task) => tasks.includes(task)));
    return { needs: holders.filter((other) => other.line < group.line), whole: false };
  }
  const unknown = known.groups.some(({ id }) => id === reference.from) ? reference.to : reference.from;
  const ids = known.groups.map(({ id }) => id).join(", ");
  throw new BadInput({
    message: `line ${line}: group ${group.id} depends on group ${unknown}, which the plan does not have (its groups are ${ids}).`,
  });
}

/** `words` follow "depends on". Numbers that open them bind as written; looser mentions count only if they point back. */
function statement(group: WrittenGroup, { line, text: words }: SourceLine, known: Known): Statement {
  const listed = leadingReferences(words).map((reference) => resolve(reference, line, group, known));
  const earlier = known.groups.filter((other) => other.line < group.line);
  const wanted = words.replaceAll(NOT_A_NEED, "");
  const needs = [...listed.flatMap((found) => found.needs), ...mentionedGroups(wanted, earlier)];
  const definite = listed.every(({ whole }) => whole) && !EVERYTHING.test(wanted);
  return { group, needs, complete: definite && (needs.length > 0 || NOTHING.test(words)) };
}

function ownStatements(group: WrittenGroup, known: Known): Statement[] {
  return group.prose.flatMap(({ line, text }) => {
    const words = wordsOf(text);
    if (INDEPENDENT.test(words)) return [{ group, needs: [], complete: true }];
    const found = DEPENDS_ON.exec(words);
    const lead = words.slice(0, found?.index);
    const isStatement = line === group.line ? /[([]$/.test(lead) : /^(?:this \w+ |\W*)$/i.test(lead);
    if (!found || !isStatement) return [];
    const said = statement(group, { line, text: words.slice(found.index + found[0].length) }, known);
    // "After setup, run the server" is an instruction.
    return [/^after\s+\D/i.test(words) ? { ...said, complete: false } : said];
  });
}

/** `Phase 3 depends on Phase 1`, or `User Story 2 (P2): Can start after Foundational`. */
function outsideStatements({ line, text }: SourceLine, known: Known): Statement[] {
  const words = wordsOf(text);
  const found = DEPENDS_ON.exec(words);
  if (!found || /\b(?:no|not)\s+$/i.test(words.slice(0, found.index))) return [];
  const subject = words.slice(0, found.index).split(":")[0] ?? "";
  const [group, ...others] = mentionedGroups(subject, known.groups);
  if (!group || others.length > 0 || /\d\+|stories/i.test(subject)) return [];
  const said = statement(group, { line, text: words.slice(found.index + found[0].length) }, known);
  const namesGroupByNumber = /\b(?:phase|group|section|stage|story|US)\s*\d/i.test(subject);
  return namesGroupByNumber ? [said] : [];
}

/** However free of each other user stories are, they all stand on the phases before them. */
function storyStatements(groups: readonly WrittenGroup[]): Statement[] {
  return groups
    .filter((group) => storyOf(group) !== undefined)
    .map((group) => {
      const needs = groups.filter((other) => other.line < group.line && storyOf(other) === undefined).slice(-1);
      return { group, needs, complete: false };
    });
}

const isMarkedParallel = (group: WrittenGroup): boolean =>
  /\[P\]|\(P\)|[([]parallel[)\]]/i.test(group.prose[0]?.text ?? "");

/** Neighbours that are marked `[P]` run beside each other, after all that stands above the first of them. */
function markStatements(groups: readonly WrittenGroup[]): Statement[] {
  return groups.flatMap((group, at) => {
    if (!isMarkedParallel(group)) return [];
    const lastUnmarked = groups.slice(0, at).findLastIndex((other) => !isMarkedParallel(other));
    return [{ group, needs: groups.slice(0, lastUnmarked + 1), complete: true }];
  });
}

export function readStatements(outside: readonly SourceLine[], known: Known): Statement[] {
  const written = [
    ...known.groups.flatMap((group) => ownStatements(group, known)),
    ...outside.flatMap((source) => outsideStatements(source, known)),
  ];
  const marked = markStatements(known.groups).filter(
    ({ group }) => !written.some((said) => said.group === group && said.complete),
  );
  return [...written, ...marked, ...storyStatements(known.groups)];
}
