import { Lexer, Parser } from "yaml";
import { messageOf } from "@outturn/contracts/errors";
import { LIMITS } from "@outturn/contracts/limits";

/** The parser's stack also holds the document, and the scalar that it is at. */
const BESIDE_COLLECTIONS = 2;

/** The offset at which `yaml` passes the limit on nesting, if it does. Composing it would overflow the stack. */
export function tooDeepAt(yaml: string): number | undefined {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(yaml)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > LIMITS.nesting + BESIDE_COLLECTIONS) return parser.offset;
  }
  return undefined;
}

/** Why a document could not be turned into a value. Only an alias makes that fail, and one inside its own anchor never ends. */
export const aliasFault = (cause: unknown): string =>
  cause instanceof RangeError || messageOf(cause).startsWith("Excessive alias")
    ? `Its aliases expand more than ${LIMITS.yamlAliases} times, which is the limit. Write the values out`
    : messageOf(cause);
