import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { decoder } from "@outturn/contracts/decode";
import { CouldNotRun } from "@outturn/contracts/errors";
import { specArtifact } from "@outturn/contracts/runs/names";
import { RunSpec } from "@outturn/contracts/runs/spec";
import { getArtifact, putArtifact } from "./artifacts.ts";

export const saveSpec = (run: string, spec: RunSpec) => putArtifact(specArtifact(run), JSON.stringify(spec));

export const readSpec = Effect.fnUntraced(function* (run: string) {
  const text = yield* getArtifact(specArtifact(run));
  const spec = text === undefined ? Result.fail("it has been erased") : decoder(RunSpec)(JSON.parse(text));
  if (Result.isSuccess(spec)) return spec.success;
  return yield* new CouldNotRun({ message: `Cannot read the config that run ${run} started with: ${spec.failure}.` });
});
