/** Cycles among blockers, by Kosaraju's method. It does not recurse, since a chain may be as long as the backlog. */

type Edges = ReadonlyMap<string, readonly string[]>;

/** What `start` reaches that is not in `seen` yet, each after all that it leads to. */
function walk(edges: Edges, start: string, seen: Set<string>): string[] {
  if (seen.has(start)) return [];
  seen.add(start);
  const finished: string[] = [];
  const path = [{ node: start, next: 0 }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const node = edges.get(top.node)?.[top.next++];
    if (node === undefined) finished.push(path.pop()?.node ?? "");
    else if (!seen.has(node)) {
      seen.add(node);
      path.push({ node, next: 0 });
    }
  }
  return finished;
}

/** For each item that waits for itself, the items that it does so with, itself among them. */
export function cyclesIn(blockers: Edges): Map<string, readonly string[]> {
  const pairs = [...blockers].flatMap(([item, before]) => before.map((blocker) => ({ item, blocker })));
  const byBlocker = [...Map.groupBy(pairs, ({ blocker }) => blocker)];
  const blocked = new Map(byBlocker.map(([blocker, behind]) => [blocker, behind.map(({ item }) => item)]));
  const [visited, placed] = [new Set<string>(), new Set<string>()];
  const order = [...blockers.keys()].flatMap((item) => walk(blockers, item, visited));
  const cycles = new Map<string, readonly string[]>();
  for (const item of order.toReversed()) {
    const members = walk(blocked, item, placed).toSorted();
    if (members.length > 1 || blockers.get(item)?.includes(item))
      for (const member of members) cycles.set(member, members);
  }
  return cycles;
}
