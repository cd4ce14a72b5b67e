/** Gathers tests by the files that they use, so that no two clusters own the same file. */

export interface Cluster {
  readonly tests: string[];
  readonly files: string[];
}

/** Each answers with the ticket's files only, and with none that the config reserves. */
export interface Graph {
  /** The files that a test imports or names. */
  readonly usedBy: (test: string) => readonly string[];
  /** The files that these lead to, through any chain of imports. */
  readonly reachedFrom: (paths: readonly string[]) => readonly string[];
}

interface Use {
  readonly test: string;
  readonly files: ReadonlySet<string>;
}

const isInside = (inner: Use, outer: Use): boolean => inner.files.isSubsetOf(outer.files);
const isStrictlyInside = (inner: Use, outer: Use): boolean =>
  inner.files.size < outer.files.size && isInside(inner, outer);

/** One for each set of files that no other test's set holds. */
const widest = (uses: readonly Use[]): Use[] =>
  uses.filter((use, at) => !uses.some((other, otherAt) => (otherAt < at ? isInside : isStrictlyInside)(use, other)));

/** Of each list, the members that no other list has. */
function exclusive(lists: readonly (readonly string[])[]): string[][] {
  const holders = Map.groupBy(lists.flat(), (member) => member);
  return lists.map((list) => list.filter((member) => holders.get(member)?.length === 1));
}

const split = (uses: readonly Use[]): Cluster[] =>
  exclusive(widest(uses).map(({ files }) => [...files]))
    .filter((files) => files.length > 0)
    .map((files) => ({
      tests: uses.filter((use) => files.some((file) => use.files.has(file))).map(({ test }) => test),
      files,
    }));

/** A test of the whole uses what several other tests use, and would join them all in one cluster. */
const spansOthers = (use: Use, uses: readonly Use[]): boolean =>
  widest(uses.filter((other) => isStrictlyInside(other, use))).length > 1;

export function clustersOf(tests: readonly string[], { usedBy, reachedFrom }: Graph): Cluster[] {
  const uses = tests
    .map((test) => {
      const direct = usedBy(test);
      return { test, files: new Set(direct.length > 0 ? direct : reachedFrom([test])) };
    })
    .filter(({ files }) => files.size > 0);
  const [ofAll, ofParts] = [split(uses), split(uses.filter((use) => !spansOthers(use, uses)))];
  const clusters = ofParts.length > ofAll.length ? ofParts : ofAll;

  // A file that no cluster's test uses itself goes to the one cluster whose imports lead to it.
  const clustered = new Set(clusters.flatMap((cluster) => cluster.tests));
  const claimed = new Set(uses.flatMap(({ test, files }) => (clustered.has(test) ? [...files] : [])));
  const further = exclusive(
    clusters.map(({ tests, files }) => reachedFrom([...tests, ...files]).filter((file) => !claimed.has(file))),
  );
  return clusters.map(({ tests, files }, at) => ({ tests, files: [...files, ...(further[at] ?? [])] }));
}
