/** A way to divide an item that is too much for one run. */
import type { Item } from "@outturn/contracts/triage/items";

const MAX_PARTS = 12;
const MAX_NAMED = 4;

export function listOf(names: readonly string[]): string {
  const shown = names.slice(0, MAX_NAMED).map((name) => (name.length > 70 ? `…${name.slice(-69)}` : name));
  return shown.join(", ") + (names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : "");
}

/** In order, and as even as they can be. */
function runsOf<Unit>(units: readonly Unit[], wanted: number): Unit[][] {
  const parts = Math.min(units.length, wanted, MAX_PARTS);
  const edge = (part: number) => Math.round((part * units.length) / parts);
  return Array.from({ length: parts }, (_, part) => units.slice(edge(part), edge(part + 1)));
}

/** By shards, which share no file; else by files; else by criteria. Empty where there is only one of each. */
export function splitOf({ load: { shards, reserved }, criteria }: Item, parts: number): string[] {
  const files = [...shards.flatMap((shard) => shard.files), ...reserved].map((file) => [file]);
  const units = shards.length >= parts ? shards.map((shard) => shard.files) : files;
  if (units.length >= Math.max(2, Math.min(parts, criteria)))
    return runsOf(units, parts).map((part) => listOf(part.flat().map(({ path }) => path)));
  const numbers = Array.from({ length: criteria > 1 ? criteria : 0 }, (_, at) => at + 1);
  return runsOf(numbers, parts).map(([first, ...rest]) =>
    rest.length > 0 ? `criteria ${first} to ${rest.at(-1)}` : `criterion ${first}`,
  );
}
