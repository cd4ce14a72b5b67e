/** The results of finished experiments, which `suggest` weighs with the ledger's evidence. */
import * as Effect from "effect/Effect";
import { getJsonArtifact } from "@outturn/bus/artifacts";
import { Results } from "@outturn/contracts/experiments/results";
import { resultsArtifact } from "@outturn/contracts/experiments/spec";
import { EXPERIMENT_PREFIX } from "@outturn/contracts/runs/names";
import type { Projection } from "@outturn/projection/projection";
import type { Calibrator } from "./view.ts";

const LATEST_EXPERIMENTS = 20;

/** Newest first. `project` keeps those that replayed its changes. */
export const latestExperiments = Effect.fnUntraced(function* (
  { read }: Projection<Calibrator>,
  {
    limit = LATEST_EXPERIMENTS,
    project,
  }: { readonly limit?: number | undefined; readonly project?: string | undefined },
) {
  const { runs, position } = yield* read(({ store }, at) => {
    const all = store.query
      .selectFrom("attemptRows")
      .select("run")
      .where("run", ">", EXPERIMENT_PREFIX)
      .where("run", "<", `${EXPERIMENT_PREFIX}~`);
    const own = project === undefined ? all : all.where("project", "=", project);
    return {
      runs: store.all(
        own
          .groupBy("run")
          .orderBy((row) => row.fn.max("position"), "desc")
          .limit(limit),
      ),
      position: at,
    };
  });
  const found = yield* Effect.forEach(runs, ({ run }) => getJsonArtifact(resultsArtifact(run ?? ""), Results));
  return { rows: found.filter((results) => results !== undefined), position };
});
