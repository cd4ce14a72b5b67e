import * as Effect from "effect/Effect";
import { GetCalibration } from "@outturn/contracts/queries/calibrator";
import { Attempts, GetOverview } from "@outturn/contracts/queries/ledger";
import { importTranscripts } from "../../client/catch-up.ts";
import { ask } from "../../client/session.ts";
import { localTimeZone } from "../../output/time-zone.ts";
import { firstSuggestion } from "./first-suggestion.ts";

/** Imports the folders, and asks the services for all that the main job shows. */
export const gather = Effect.fnUntraced(function* (folders: readonly string[]) {
  const imported = yield* importTranscripts({ paths: folders, remembered: true });
  const overview = yield* ask(GetOverview, { timezone: localTimeZone() });
  const { rows } = yield* ask(Attempts, { limit: 1 });
  const calibration = (yield* ask(GetCalibration, {})).rows.filter(({ arm }) => arm === null);
  return { imported, ...overview, latestAttempt: rows[0] ?? null, calibration, suggestion: yield* firstSuggestion };
});

export type Findings = Effect.Success<ReturnType<typeof gather>>;

export const isEmpty = ({ days, latestAttempt }: Findings): boolean => days.length === 0 && latestAttempt === null;
