import * as Effect from "effect/Effect";
import { logInfo } from "@outturn/bus/log";
import { openLogReader } from "@outturn/bus/log-reader";
import { CouldNotRun } from "@outturn/contracts/errors";
import { caughtUp } from "../../client/catch-up.ts";
import type { Command } from "../../run-command.ts";
import { lineOf } from "./lines.ts";

const write = (text: string) =>
  Effect.callback<void, CouldNotRun>((resume) => {
    process.stdout.write(text, (cause) =>
      resume(
        cause ? Effect.fail(new CouldNotRun({ message: `The export is incomplete: ${cause.message}.` })) : Effect.void,
      ),
    );
  });

/** After a lost connection it goes on from the last line that it wrote, up to the same end. */
export const run: Command<object> = () => {
  let written = 0;
  let end: number | undefined;
  const copying = Effect.gen(function* () {
    const last = (end ??= (yield* logInfo).position);
    const reader = yield* openLogReader(written);
    while (written < last) {
      yield* reader.ready;
      const taken = reader.take();
      const lines = taken.filter(({ position }) => position <= last).map((message) => lineOf(message, last));
      written = taken.at(-1)?.position ?? written;
      yield* Effect.uninterruptible(write(lines.join("")));
    }
  });
  return caughtUp(Effect.scoped(copying));
};
