/** Building a view from the start of the log, beside the one that serves. */
import * as Effect from "effect/Effect";
import { openLogReader } from "@outturn/bus/log-reader";
import { CouldNotRun, messageOf } from "@outturn/contracts/errors";
import type { Progress } from "@outturn/contracts/queries/rpc";
import { isDamage, removeViewFile, ViewFile } from "./view-file.ts";
import type { Projector, View } from "./view.ts";

/** better-sqlite3 blocks the thread, and with it every heartbeat, so no transaction runs much longer than this. */
export const SLICE_MS = 50;

/** Lets the event loop read its sockets. */
export const breathe = Effect.callback<void>((resume) => void setImmediate(() => resume(Effect.void)));

/** A view's file is beyond repair. It is built again. */
export class DamagedView extends CouldNotRun {}

export const onStore = <Value>(name: string, work: () => Value) =>
  Effect.try({
    try: work,
    catch: (cause) => {
      const message = `The ${name}'s view failed: ${messageOf(cause)}. \`outturn replay\` builds it again.`;
      return isDamage(cause) ? new DamagedView({ message }) : new CouldNotRun({ message });
    },
  });

export const settleFully = Effect.fnUntraced(function* (name: string, file: ViewFile<Projector>) {
  while (!(yield* onStore(name, () => file.settleSlice(SLICE_MS, file.checkpoint.position)))) yield* breathe;
});

/** The view as it stood at `position`, in a file that lasts as long as the scope. */
export const buildView = Effect.fnUntraced(function* <State extends Projector>(
  view: View<State>,
  path: string,
  { identity, position }: { identity: string; position: number },
  progress?: (progress: Progress) => void,
) {
  const file = yield* Effect.acquireRelease(
    onStore(view.name, () => ViewFile.create(view, path, identity)),
    (built) =>
      Effect.sync(() => {
        built.close();
        removeViewFile(path);
      }),
  );
  yield* Effect.scoped(
    Effect.gen(function* () {
      const reader = yield* openLogReader(0);
      for (let seen = 0; seen < position;) {
        yield* reader.ready;
        const taken = reader.take();
        seen = taken.at(-1)?.position ?? seen;
        const messages = taken.filter((message) => message.position <= position);
        for (let next = 0; next < messages.length; yield* breathe) {
          next = yield* onStore(view.name, () => file.applySlice(messages, next, SLICE_MS));
          progress?.({ done: file.checkpoint.position, total: position });
        }
      }
    }),
  );
  yield* settleFully(view.name, file);
  return file;
});
