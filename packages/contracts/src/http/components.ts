/** The schemas that the OpenAPI document and the client's declarations call by name. */
import type { JsonSchema } from "effect/JsonSchema";
import * as Predicate from "effect/Predicate";
import * as Record from "effect/Record";
import type * as Schema from "effect/Schema";
import { Call } from "../events/observations.ts";
import { jsonSchemaOf } from "../json-schema.ts";
import { CalibrationRow, SessionForecast } from "../queries/calibrator.ts";
import { CostRow, CostSums, RunRow } from "../queries/ledger.ts";
import { PlannedStep, Quantity, Range, Scenario, Suggestion } from "../queries/planning.ts";
import { Actual, AttemptRow, DecodeBand, SessionRow, TokenSums } from "../queries/rows.ts";
import { AttemptReport, StepReport } from "../runs/report.ts";
import { Arm, Estimate, Quantiles, Task } from "../values.ts";
import { AgentEvent, Change, ForecastSession, Published, Refusal, ScoredSample } from "./answers.ts";

const NAMED: Record<string, Schema.Top> = {
  Actual,
  AgentEvent,
  Arm,
  AttemptReport,
  AttemptRow,
  CalibrationRow,
  Call,
  Change,
  CostRow,
  CostSums,
  DecodeBand,
  Estimate,
  ForecastSession,
  PlannedStep,
  Published,
  Quantiles,
  Quantity,
  Range,
  Refusal,
  RunRow,
  Scenario,
  ScoredSample,
  SessionForecast,
  SessionRow,
  StepReport,
  Suggestion,
  Task,
  TokenSums,
};

export const COMPONENT_PREFIX = "#/components/schemas/";

/** `refer` gives a schema in which every part that equals a component is a reference to it. */
export function components() {
  const whole = Record.map(NAMED, jsonSchemaOf);
  const names = new Map(Object.entries(whole).map(([name, schema]) => [JSON.stringify(schema), name]));
  function shorten(node: unknown): unknown {
    if (Array.isArray(node)) return node.map(shorten);
    if (!Predicate.isObject(node)) return node;
    const name = names.get(JSON.stringify(node));
    return name === undefined ? Record.map(node, shorten) : { $ref: COMPONENT_PREFIX + name };
  }
  return {
    schemas: Record.map(whole, (schema): JsonSchema => Record.map(schema, shorten)),
    refer: (schema: Schema.Top) => shorten(jsonSchemaOf(schema)) as JsonSchema,
  };
}
