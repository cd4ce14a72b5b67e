/** Files and standard input, as people save and pipe them. */
import { readFileSync } from "node:fs";
import * as Effect from "effect/Effect";
import { BadInput, codeOf, messageOf } from "@outturn/contracts/errors";
import { decodeText } from "@outturn/contracts/text";

const REASONS: Record<string, string> = {
  ENOENT: "does not exist",
  ENOTDIR: "does not exist",
  EISDIR: "is a folder, not a file",
  EACCES: "may not be read by this user",
};

export const unreadable = (path: string, cause: unknown): BadInput =>
  new BadInput({
    message: `${path} ${REASONS[codeOf(cause) ?? ""] ?? `cannot be read (${messageOf(cause)})`}. Check the path.`,
  });

export async function standardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  return decodeText(Buffer.concat(chunks));
}

/** No file, or `-`, is standard input. `name` is what to call the input in an error. */
export const readInput = (file: string | undefined): Effect.Effect<{ name: string; text: string }, BadInput> =>
  file === undefined || file === "-"
    ? Effect.tryPromise({
        try: async () => ({ name: "standard input", text: await standardInput() }),
        catch: (cause) => unreadable("Standard input", cause),
      })
    : Effect.try({
        try: () => ({ name: file, text: decodeText(readFileSync(file)) }),
        catch: (cause) => unreadable(file, cause),
      });
