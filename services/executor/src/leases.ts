/**
 * When each claimed attempt was last heard of. Leases are not in the log: an executor that has just started gives every
 * live attempt a whole one. They run on a clock that does not jump.
 */
import { LEASE_MS } from "@outturn/contracts/queries/executor";
import { attemptName } from "@outturn/contracts/runs/names";
import type { AttemptKey } from "@outturn/contracts/runs/values";

export type Leases = ReturnType<typeof leases>;

export function leases() {
  let heardAtMs = new Map<string, number>();
  return {
    renew: (key: AttemptKey) => void heardAtMs.set(attemptName(key), performance.now()),
    forget: () => heardAtMs.clear(),
    /** Those of `claimed` whose lease has run out. All others are forgotten. */
    expired(claimed: readonly AttemptKey[]): AttemptKey[] {
      const now = performance.now();
      heardAtMs = new Map(claimed.map(attemptName).map((name) => [name, heardAtMs.get(name) ?? now]));
      return claimed.filter((key) => now - (heardAtMs.get(attemptName(key)) ?? now) > LEASE_MS);
    },
  };
}
