/** Decoding at a boundary, with faults worded for the person who wrote the input. */
import * as Predicate from "effect/Predicate";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import * as SchemaIssue from "effect/SchemaIssue";

const formatIssues = SchemaIssue.makeFormatterStandardSchemaV1();

function describe(input: unknown, path: readonly PropertyKey[], message: string): string {
  const field = path
    .map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("")
    .replace(/^\./, "");
  const value = path.reduce((held, key) => (Predicate.hasProperty(held, key) ? held[key] : undefined), input);
  const shown =
    value === undefined || Predicate.isObjectKeyword(value) ? "" : ` (${JSON.stringify(value).slice(0, 60)})`;
  const fault = message
    .replace(/^Missing key$/, "is missing")
    .replace(/^Expected no excess property$/, "is not a known field")
    .replace(/ \| undefined/, "")
    .replace(/^Expected (?=string|number|boolean)/, "must be a ")
    .replace(/^Expected (?=object|array)/, "must be an ")
    .replace(/^Expected a value with a length of at least 1$/, "must not be empty")
    .replace(/^Expected /, "must be ");
  return `${field || "the value"}${shown} ${fault}`;
}

/** The failure names the first wrong field, as in `data.estimate.costUsd.p80 (3) is below p50 (4)`. */
export function decoder<Value>(
  schema: Schema.Decoder<Value>,
  unknownFields: "ignore" | "error" = "ignore",
): (input: unknown) => Result.Result<Value, string> {
  const decode = Schema.decodeUnknownResult(schema, { onExcessProperty: unknownFields });
  return (input) =>
    Result.mapError(decode(input), (error) => {
      const [issue] = formatIssues(error.issue).issues;
      const path = (issue?.path ?? []).map((key) => (typeof key === "object" ? key.key : key));
      return describe(input, path, issue?.message ?? "is wrong");
    });
}
