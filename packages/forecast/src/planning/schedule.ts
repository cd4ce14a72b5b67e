/** Steps and what they wait for. In every list here a step stands after all that it depends on. */

export interface Linked {
  readonly id: string;
  readonly dependsOn: readonly string[];
}

/** The order of the list, except that an item comes after those it depends on. The links must hold no cycle. */
export function inRunningOrder<Item extends Linked>(items: readonly Item[]): Item[] {
  const byId = new Map(items.map((item) => [item.id, item]));
  const placed = new Set<Item>();
  const place = (item: Item | undefined): void => {
    if (!item || placed.has(item)) return;
    for (const id of item.dependsOn) place(byId.get(id));
    placed.add(item);
  };
  for (const item of items) place(item);
  return [...placed];
}

/** Gathers neighbours for as long as `fits` allows. An item that fits nowhere stands alone. */
export function gather<Item>(items: readonly Item[], fits: (together: readonly Item[]) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    const last = runs.at(-1);
    if (last && fits([...last, item])) last.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** Makes one step of each run of neighbours. It waits for all that its members waited for. */
export function join<Item extends Linked>(
  runs: readonly (readonly Item[])[],
): (Linked & { members: readonly Item[] })[] {
  const idOf = (run: readonly Item[]): string =>
    run.length > 3 ? `${run[0]?.id}..${run.at(-1)?.id}` : run.map(({ id }) => id).join("+");
  const joinedIds = new Map(runs.flatMap((run) => run.map(({ id }) => [id, idOf(run)])));
  return runs.map((members) => {
    const id = idOf(members);
    const needed = members.flatMap(({ dependsOn }) => dependsOn.flatMap((need) => joinedIds.get(need) ?? []));
    return { id, dependsOn: [...new Set(needed)].filter((need) => need !== id), members };
  });
}

/** When the last step ends, if each takes the first free worker once all that it waits for have ended. */
export function elapsedSeconds(steps: readonly Linked[], seconds: readonly number[], workers: number): number {
  const freeAt = Array.from({ length: Math.min(workers, steps.length) }, () => 0);
  const endedAt = new Map<string, number>();
  for (const [at, { id, dependsOn }] of steps.entries()) {
    const readyAt = Math.max(Math.min(...freeAt), ...dependsOn.map((need) => endedAt.get(need) ?? 0));
    // The worker that has been idle for the shortest time, so that the others stay free for steps that were ready sooner.
    const worker = freeAt.indexOf(Math.max(...freeAt.filter((time) => time <= readyAt)));
    freeAt[worker] = readyAt + (seconds[at] ?? 0);
    endedAt.set(id, freeAt[worker]);
  }
  return Math.max(0, ...freeAt);
}
