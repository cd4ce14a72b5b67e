/** Groups run in the order of the file, except where the plan says what a group waits for. */
import { BadInput } from "@outturn/contracts/errors";
import type { WrittenGroup } from "./plan.ts";
import type { Statement } from "./statements.ts";

type Needs<Node> = ReadonlyMap<Node, Iterable<Node>>;

/** A path that ends where it starts, if there is one. */
export function findCycle<Node>(needs: Needs<Node>): Node[] | undefined {
  const cleared = new Set<Node>();
  const visit = (node: Node, path: readonly Node[]): Node[] | undefined => {
    if (path.includes(node)) return [...path.slice(path.indexOf(node)), node];
    if (cleared.has(node)) return undefined;
    for (const next of needs.get(node) ?? []) {
      const cycle = visit(next, [...path, node]);
      if (cycle) return cycle;
    }
    cleared.add(node);
    return undefined;
  };
  return needs
    .keys()
    .map((node) => visit(node, []))
    .find((cycle) => cycle !== undefined);
}

function allNeedsOf<Node>(node: Node, needs: Needs<Node>): Set<Node> {
  const found = new Set(needs.get(node));
  for (const need of found) for (const further of needs.get(need) ?? []) found.add(further);
  return found;
}

/** The ids that each group waits for. Order adds a link only where no stated one covers or contradicts it. */
export function dependenciesOf(groups: readonly WrittenGroup[], statements: readonly Statement[]): string[][] {
  const needs = new Map(groups.map((group) => [group, new Set<WrittenGroup>()]));
  for (const { group, needs: stated } of statements) for (const need of stated) needs.get(group)?.add(need);
  const cycle = findCycle(needs);
  if (cycle) {
    const path = cycle.map(({ id }) => id).join(" → ");
    throw new BadInput({ message: `line ${cycle[0]?.line}: groups ${path} form a dependency cycle; remove one link.` });
  }
  const free = new Set(statements.filter(({ complete }) => complete).map(({ group }) => group));
  for (const [at, group] of groups.entries()) {
    if (free.has(group)) continue;
    let covered = allNeedsOf(group, needs);
    for (const earlier of groups.slice(0, at).toReversed()) {
      if (covered.has(earlier) || allNeedsOf(earlier, needs).has(group)) continue;
      needs.get(group)?.add(earlier);
      covered = allNeedsOf(group, needs);
    }
  }
  return groups.map((group) => groups.filter((other) => needs.get(group)?.has(other)).map(({ id }) => id));
}
