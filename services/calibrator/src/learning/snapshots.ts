/** Saved calibrations, so that neither a restart nor a late change to a recent sample means learning all over again. */
import { deserialize, serialize } from "node:v8";
import type { Method } from "@outturn/contracts/values";
import type { Pools } from "@outturn/forecast/calibration/calibration";
import type { LearningStore } from "./tables.ts";

const SNAPSHOTS_KEPT = 4;

export interface Snapshot {
  readonly position: number;
  readonly pools: Record<Method, Pools>;
}

export function snapshotsIn(store: LearningStore) {
  const { query } = store;
  const newestFirst = query.selectFrom("snapshots").orderBy("position", "desc");
  const dropFrom = store.prepare(({ position }: { position: number }) =>
    query.deleteFrom("snapshots").where("position", ">=", position),
  );

  return {
    dropFrom: (position: number): void => void dropFrom.run({ position }),

    save({ position, pools }: Snapshot): void {
      store.run(query.replaceInto("snapshots").values({ position, pools: serialize(pools) }));
      const kept = newestFirst.select("position").limit(SNAPSHOTS_KEPT);
      store.run(query.deleteFrom("snapshots").where("position", "not in", kept));
    },

    latest(): Snapshot {
      const saved = store.first(newestFirst.selectAll().limit(1));
      try {
        if (saved) return { position: saved.position, pools: deserialize(saved.pools) as Snapshot["pools"] };
      } catch {
        // A later Node wrote it, in a format that this one cannot read.
      }
      return { position: 0, pools: { adaptive: new Map(), shrink: new Map() } };
    },
  };
}
