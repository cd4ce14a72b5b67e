/** Erasing a run's artifacts. One small artifact is left, which says when that was. */
import * as Effect from "effect/Effect";
import type { JetStreamManager, ObjectStore } from "nats";
import { erasureArtifact } from "@outturn/contracts/runs/names";
import { BUCKET, ERASING, getArtifact, putArtifact, withStore } from "./artifacts.ts";
import { Bus } from "./bus.ts";
import { apiCodeOf } from "./errors.ts";

const MESSAGE_NOT_FOUND = 10_037;

export interface StoredArtifact {
  readonly name: string;
  readonly bytes: number;
  readonly savedAtMs: number;
}

const runOf = (name: string): string => name.split("/")[0] ?? "";

export const artifactsByRun = withStore("list the artifacts", async (store) => {
  const stored = (await store.list())
    .filter(({ name }) => name !== erasureArtifact(runOf(name)))
    .map(({ name, size, mtime }): StoredArtifact => ({ name, bytes: size, savedAtMs: Date.parse(mtime) }));
  return Map.groupBy(stored, ({ name }) => runOf(name));
});

/** Deleting an object only purges its chunks, which leaves their bytes in the store's files. This overwrites them first. */
async function overwriteAndDelete({ streams }: JetStreamManager, store: ObjectStore, name: string): Promise<void> {
  const info = await store.info(name);
  if (!info || info.deleted) return;
  await store.update(name, { description: ERASING });
  const stream = `OBJ_${BUCKET}`;
  // Forwards, because once a subject's last message is deleted, 2.9 and 2.10 no longer find the one before it.
  const chunkFrom = (seq: number) => {
    const query = { seq, next_by_subj: `$O.${BUCKET}.C.${info.nuid}` };
    return streams
      .getMessage(stream, query)
      .catch((cause: unknown) => (apiCodeOf(cause) === MESSAGE_NOT_FOUND ? undefined : Promise.reject(cause)));
  };
  for (let chunk = await chunkFrom(1); chunk; chunk = await chunkFrom(chunk.seq + 1))
    await streams.deleteMessage(stream, chunk.seq, true);
  await store.delete(name);
}

/** When the run's artifacts were erased, as an ISO time. */
export const erasedAt = (run: string) => getArtifact(erasureArtifact(run));

/** One that was cut off is completed by doing it again. */
export const eraseRun = Effect.fnUntraced(function* (run: string, names: readonly string[]) {
  const { manager } = (yield* Bus).nats;
  yield* putArtifact(erasureArtifact(run), new Date().toISOString());
  for (const name of names)
    yield* withStore(`erase the artifact ${name}`, (store) => overwriteAndDelete(manager, store, name));
});
