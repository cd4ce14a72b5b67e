import { createInterface } from "node:readline/promises";
import * as Effect from "effect/Effect";

/** Asks on the terminal. An empty answer is yes, and Ctrl-C or Ctrl-D is no. */
export const confirm = (question: string): Effect.Effect<boolean> =>
  Effect.promise(async () => {
    const terminal = createInterface({ input: process.stdin, output: process.stderr });
    const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("n")));
    const answer = await Promise.race([terminal.question(`${question} [Y/n] `).catch(() => "n"), closed]);
    terminal.close();
    return /^\s*(?:y|yes)?\s*$/i.test(answer);
  });
