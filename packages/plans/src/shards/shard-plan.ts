/** Splits a ticket into sets of files that programmers can write side by side. The same input gives the same plan. */
import picomatch from "picomatch";
import { type Cluster, clustersOf } from "./clusters.ts";
import { importGraph } from "./import-graph.ts";
import { stemOf } from "./names.ts";

export interface Shard {
  /** Lower-case letters, digits and hyphens, from the name of one of its files. */
  readonly id: string;
  readonly tests: string[];
  readonly files: string[];
}

export interface ShardPlan {
  readonly shards: Shard[];
  /** The ticket's files that are left to wiring: shared by clusters, reserved by the config, or reached by no test. */
  readonly reserved: string[];
  /** Tests that are in no shard, because they span several or touch only reserved files. */
  readonly wiringTests: string[];
  /** There is no split in two, so one programmer has every test and every file that the config does not reserve. */
  readonly fallback: boolean;
}

export interface ShardRequest {
  readonly root: string;
  readonly tests: readonly string[];
  readonly files: readonly string[];
  /** Paths, folders or globs. */
  readonly reserved: readonly string[];
}

const MAX_ID_CHARS = 40;

/** Whether the config's `reserved` holds a path. A path that looks like a glob, as `app/[id].ts` does, matches itself. */
export function reservedBy(patterns: readonly string[]): (path: string) => boolean {
  const cleaned = patterns.map((pattern) => pattern.replaceAll("\\", "/").replaceAll(/^\.?\/|\/$/g, ""));
  const globs = cleaned.filter((pattern) => pattern !== "").flatMap((pattern) => [pattern, `${pattern}/**`]);
  const matches = picomatch(globs, { dot: true, nonegate: true });
  return (path) => cleaned.includes(path) || matches(path);
}

function withIds(clusters: readonly Cluster[]): Shard[] {
  const taken = new Set<string>();
  return clusters.map(({ tests, files }) => {
    const main = files.find((file) => tests.some((test) => stemOf(test) === stemOf(file))) ?? files[0] ?? "";
    const name = (stemOf(main).match(/[a-z\d]+/g) ?? ["shard"]).join("-").slice(0, MAX_ID_CHARS);
    let id = name;
    for (let copy = 2; taken.has(id); copy++) id = `${name}-${copy}`;
    taken.add(id);
    return { id, tests: tests.toSorted(), files: files.toSorted() };
  });
}

export function planShards({ root, reserved, ...ticket }: ShardRequest): ShardPlan {
  const tests = [...new Set(ticket.tests)].toSorted();
  const files = [...new Set(ticket.files)].filter((file) => !tests.includes(file)).toSorted();
  const isReserved = reservedBy(reserved);
  const free = files.filter((file) => !isReserved(file));
  const graph = importGraph(root, files, isReserved);
  const clusters = tests.length > 1 && free.length > 1 ? clustersOf(tests, graph) : [];
  const fallback = clusters.length < 2;
  const shards = fallback ? [{ id: "all", tests, files: free }] : withIds(clusters);
  const placed = new Set(shards.flatMap((shard) => [...shard.tests, ...shard.files]));
  return {
    shards,
    reserved: files.filter((file) => !placed.has(file)),
    wiringTests: tests.filter((test) => !placed.has(test)),
    fallback,
  };
}
