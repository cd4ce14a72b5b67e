import * as Effect from "effect/Effect";
import { absenceOf, artifactOf } from "@outturn/answers/runs/whole-run";
import { getArtifact } from "@outturn/bus/artifacts";
import { BadInput } from "@outturn/contracts/errors";
import { stripVTControlCharacters } from "node:util";
import { withSession } from "../client/session.ts";
import { type OutputOptions, printAnswer } from "../output/print.ts";
import { plain } from "../output/text.ts";

/** A log keeps its lines and tabs. Nothing else in it may drive the terminal. */
const harmless = (text: string): string =>
  stripVTControlCharacters(text)
    .replaceAll(/\r\n?/g, "\n")
    .replaceAll(/[^\t\n]+/g, plain)
    .trimEnd();

/** Prints a brief, a summary, a note or a gate's log. `name` may leave the run out. */
export const showArtifact = Effect.fnUntraced(function* (options: OutputOptions, run: string, name: string) {
  const artifact = artifactOf(run, name);
  const text = yield* withSession(getArtifact(artifact));
  if (text === undefined) return yield* new BadInput({ message: yield* withSession(absenceOf(run, artifact)) });
  return printAnswer(options, { run, artifact, text }, () => harmless(text));
});
