import { stripVTControlCharacters } from "node:util";
import { BadInput } from "@outturn/contracts/errors";
import { decodeText } from "@outturn/contracts/text";
import { checkOf } from "./check.ts";
import { dropChecklists, findGroups, headingNumbers } from "./groups.ts";
import { dependenciesOf } from "./order.ts";
import type { Plan, SourceLine, WrittenGroup } from "./plan.ts";
import { readSections, tasksUnder } from "./sections.ts";
import { readStatements } from "./statements.ts";
import { readTaskDependencies } from "./task-dependencies.ts";
import { waveStatements } from "./waves.ts";

/** The lines below the first group that belong to none, where spec-kit lists dependencies. */
function linesOutside(groups: readonly WrittenGroup[], lines: readonly string[]): SourceLine[] {
  const inside = new Set(groups.flatMap(({ line, text }) => text.split("\n").map((_, offset) => line + offset)));
  return lines
    .map((text, at) => ({ line: at + 1, text }))
    .filter(({ line }) => line > (groups[0]?.line ?? 0) && !inside.has(line));
}

function planOf(source: string): Plan {
  if (source.includes("\0")) throw new BadInput({ message: "is not text; name a tasks.md." });
  const lines = source.split("\n");
  const root = readSections(lines);
  const skipped = dropChecklists(root, lines);
  if (tasksUnder(root).length === 0) {
    throw new BadInput({ message: 'has no tasks: write each as a box, such as "- [ ] 1.1 Add the cart".' });
  }
  const groups = findGroups(root, lines);
  const ofTasks = readTaskDependencies(groups);
  const dependencies = dependenciesOf(groups, [
    ...readStatements(linesOutside(groups, lines), { groups, headingNumbers: headingNumbers(root, lines) }),
    ...waveStatements(source, groups),
    ...ofTasks.statements,
  ]);
  return {
    preamble: lines
      .slice(0, (groups[0]?.line ?? 1) - 1)
      .join("\n")
      .trim(),
    groups: groups.map((group, at) => {
      const { prose: _prose, ...kept } = group;
      return { ...kept, dependsOn: dependencies[at] ?? [], check: checkOf(group) };
    }),
    warnings: [...skipped, ...ofTasks.warnings],
  };
}

/** Throws `BadInput`, which starts with `fileName`, for a plan with no tasks, a cycle or an unknown group. */
export function readPlan(bytes: Uint8Array, fileName: string): Plan {
  const located = (message: string): string => `${fileName}${message.startsWith("line") ? "," : ""} ${message}`;
  try {
    const plan = planOf(stripVTControlCharacters(decodeText(bytes)));
    return { ...plan, warnings: plan.warnings.map(located) };
  } catch (cause) {
    throw cause instanceof BadInput ? new BadInput({ message: located(cause.message) }) : cause;
  }
}
