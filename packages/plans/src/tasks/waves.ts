/** Kiro ends a plan with a JSON block of waves: the tasks of one wave need only those of earlier waves. */
import type { WrittenGroup } from "./plan.ts";
import type { Statement } from "./statements.ts";

function waveByTask(source: string): Map<string, number> {
  const block = /```json\s*\{\s*"waves"[^]*?```/.exec(source)?.[0] ?? "";
  const waves = [...block.matchAll(/"tasks"\s*:\s*\[([^\]]*)\]/g)];
  return new Map(waves.flatMap(([, ids = ""], wave) => (ids.match(/[\w.]+/g) ?? []).map((id) => [id, wave] as const)));
}

/** A group is free of an earlier one only if none of its tasks is in a later wave than any of the other's. */
export function waveStatements(source: string, groups: readonly WrittenGroup[]): Statement[] {
  const waves = waveByTask(source);
  const placed = groups.map((group) => ({
    group,
    waves: [group, ...group.tasks].flatMap(({ id }) => waves.get(id ?? "") ?? []),
  }));
  return placed.flatMap(({ group, waves: own }, at) => {
    if (own.length === 0) return [];
    const needed = placed
      .slice(0, at)
      .filter((other) => other.waves.length === 0 || Math.min(...other.waves) < Math.max(...own));
    return [{ group, needs: needed.map((other) => other.group), complete: true }];
  });
}
