/**
 * Where calls are kept: many of one session to a row, beside an index of their keys. A row for each call costs several
 * times as much to write and to read, and sessions are only ever read whole.
 */
import { sql } from "kysely";
import { fromJson, type Json, toJson } from "@outturn/projection/store";
import type { BooksStore, StoredCall, Tables } from "../tables.ts";

/** Taking a call out writes its pack again. */
const MAX_PACK_CALLS = 256;

export const keyOf = ({ scope, id }: StoredCall): string => `${scope} ${id}`;

const packed = (call: StoredCall) =>
  [
    call.scope,
    call.id,
    call.source,
    call.familyScoped,
    call.openedAtMs,
    call.timeMs,
    call.place,
    call.model,
    call.tier,
    call.attempt,
    call.seconds,
    call.input,
    call.cacheRead,
    call.cacheWrite5m,
    call.cacheWrite1h,
    call.output,
    call.reasoningTokens,
  ] as const;
export type PackedCall = ReturnType<typeof packed>;

const unpack = ({ session, calls }: Tables["callPacks"]): StoredCall[] =>
  fromJson(calls).map((call) => ({
    scope: call[0],
    id: call[1],
    session,
    source: call[2],
    familyScoped: call[3],
    openedAtMs: call[4],
    timeMs: call[5],
    place: call[6],
    model: call[7],
    tier: call[8],
    attempt: call[9],
    seconds: call[10],
    input: call[11],
    cacheRead: call[12],
    cacheWrite5m: call[13],
    cacheWrite1h: call[14],
    output: call[15],
    reasoningTokens: call[16],
  }));

interface Keys {
  readonly keys: Json<string[]>;
}

export function callPacksIn(store: BooksStore) {
  const { query } = store;
  const packs = query.selectFrom("callPacks");
  const listed = ({ keys }: Keys) => sql<string>`(select value from json_each(${keys}))`;
  const lastPack = store.prepare(() => packs.select((row) => row.fn.max("id").as("id")));
  const ofSession = store.prepare(({ session }: { session: number }) =>
    packs.selectAll().where("session", "=", session),
  );
  const save = store.prepare(({ id, session, calls }: Tables["callPacks"]) =>
    query.insertInto("callPacks").values({ id, session, calls }),
  );
  const claimKeys = store.prepare(({ keys, pack }: Keys & { pack: number }) =>
    query
      .insertInto("callKeys")
      .orIgnore()
      .expression(sql`select value, cast(${pack} as integer) from json_each(${keys})`),
  );
  const claimedBefore = store.prepare(({ keys, pack }: Keys & { pack: number }) =>
    query
      .selectFrom(sql<{ key: number; value: string }>`json_each(${keys})`.as("asked"))
      .innerJoin("callKeys", "callKeys.key", "asked.value")
      .select("asked.key as index")
      .where("pack", "<>", pack),
  );
  const takePacks = store.prepare((keys: Keys) =>
    query
      .deleteFrom("callPacks")
      .where("id", "in", query.selectFrom("callKeys").select("pack").where("key", "in", listed(keys)))
      .returningAll(),
  );
  const releaseKeys = store.prepare((keys: Keys) => query.deleteFrom("callKeys").where("key", "in", listed(keys)));

  function savePack(id: number, calls: readonly StoredCall[]): void {
    if (calls[0]) save.run({ id, session: calls[0].session, calls: toJson(calls.map(packed)) });
  }

  function addPack(calls: readonly StoredCall[]): StoredCall[] {
    const keys = calls.map(keyOf);
    const claim = { keys: toJson(keys), pack: (lastPack.first({})?.id ?? 0) + 1 };
    const [fresh, repeats]: [StoredCall[], StoredCall[]] = [[], []];
    if (claimKeys.run(claim) === calls.length) fresh.push(...calls);
    else {
      const held = new Set(claimedBefore.all(claim).map(({ index }) => keys[index]));
      for (const [index, call] of calls.entries()) {
        (held.has(keys[index]) ? repeats : fresh).push(call);
        held.add(keys[index]);
      }
    }
    savePack(claim.pack, fresh);
    return repeats;
  }

  return {
    /** Keeps the calls whose keys are new, and gives back the others. */
    add(calls: readonly StoredCall[]): StoredCall[] {
      const repeats: StoredCall[] = [];
      for (const ofOne of Map.groupBy(calls, (call) => call.session).values()) {
        for (let from = 0; from < ofOne.length; from += MAX_PACK_CALLS)
          repeats.push(...addPack(ofOne.slice(from, from + MAX_PACK_CALLS)));
      }
      return repeats;
    },
    /** Removes the calls of these keys, and gives them. */
    take(wanted: ReadonlySet<string>): StoredCall[] {
      const keys = toJson([...wanted]);
      const taken = takePacks.all({ keys }).flatMap((pack) => {
        const { taking = [], staying = [] } = Object.groupBy(unpack(pack), (call) =>
          wanted.has(keyOf(call)) ? "taking" : "staying",
        );
        savePack(pack.id, staying);
        return taking;
      });
      releaseKeys.run({ keys });
      return taken;
    },
    ofSession: (session: number): StoredCall[] => ofSession.all({ session }).flatMap(unpack),
  };
}
