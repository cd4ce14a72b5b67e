/**
 * Reading what a person wrote, within the limits on size and time. The Markdown and YAML libraries, and patterns for
 * prose, can be made to take the square of a text's length, and only V8's watchdog can stop them midway.
 */
import { type Context, createContext, Script } from "node:vm";
import { BadInput } from "@outturn/contracts/errors";
import { LIMITS, type SizeLimit, tooLarge } from "@outturn/contracts/limits";

let runner: { script: Script; context: Context } | undefined;

/** Throws `BadInput`, which starts with `name`. `read` must leave nothing behind if it is cut off. */
export function withinLimits<Value>(name: string, bytes: number, limit: SizeLimit, read: () => Value): Value {
  if (bytes > limit.bytes) throw new BadInput({ message: `${tooLarge(name, limit)}.` });
  const { script, context } = (runner ??= { script: new Script("read()"), context: createContext() });
  context.read = read;
  try {
    return script.runInContext(context, { timeout: LIMITS.readSeconds * 1000, displayErrors: false }) as Value;
  } catch (cause) {
    // That error is the other context's, and so no instance of this one's `Error`.
    if ((cause as { code?: unknown }).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw cause;
    throw new BadInput({
      message: `${name} takes more than ${LIMITS.readSeconds} seconds to read, the limit for ${limit.of}. Take out very long lines and repeated text.`,
    });
  } finally {
    context.read = undefined;
  }
}
