/**
 * Reading what a person wrote, within the limits on size and time. The Markdown and YAML libraries, and patterns for
 * prose, can be made to take the square of a text's length, and only V8's watchdog can stop them midway.
 */
import { type Context, createContext, Script } from "node:vm";
import { BadInput } from "@outturn/contracts/errors";
import { LIMITS, type SizeLimit, tooLarge } from "@outturn/contracts/limits";

const FAIR_SHARE = 0.5;
const LEAST_SHARE = 0.1;

let runner: { script: Script; context: Context } | undefined;

/** Undefined where the clock ran out. */
function before<Value>(timeoutMs: number, read: () => Value): { value: Value } | undefined {
  const { script, context } = (runner ??= { script: new Script("read()"), context: createContext() });
  context.read = read;
  try {
    return { value: script.runInContext(context, { timeout: Math.ceil(timeoutMs), displayErrors: false }) as Value };
  } catch (cause) {
    // That error is the other context's, and so no instance of this one's `Error`.
    if ((cause as { code?: unknown }).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw cause;
  } finally {
    context.read = undefined;
  }
}

/** Throws `BadInput`, which starts with `name`. `read` must leave nothing behind if it is cut off. */
export function withinLimits<Value>(name: string, bytes: number, limit: SizeLimit, read: () => Value): Value {
  if (bytes > limit.bytes) throw new BadInput({ message: `${tooLarge(name, limit)}.` });
  const [limitMs, started] = [LIMITS.readSeconds * 1000, process.cpuUsage()];
  let done = before(limitMs, read);
  // The watchdog goes by the clock. Where a busy machine gave the reading little of that time, it gets more.
  const share = process.cpuUsage(started).user / 1000 / limitMs;
  if (!done && share < FAIR_SHARE) done = before(limitMs / Math.max(share, LEAST_SHARE), read);
  if (done) return done.value;
  throw new BadInput({
    message: `${name} takes more than ${LIMITS.readSeconds} seconds to read, the limit for ${limit.of}. Take out very long lines and repeated text.`,
  });
}
