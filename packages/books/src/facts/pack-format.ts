/** Many calls of one session as a row: their numbers as bytes, and their names as JSON, with what they share said once. */
import { fromJson, toJson } from "@outturn/projection/store";
import type { StoredCall, Tables } from "../tables.ts";

type Kind = Pick<StoredCall, "scope" | "source" | "familyScoped" | "openedAtMs" | "model" | "tier" | "attempt">;

export interface PackNames {
  readonly ids: string[];
  readonly kinds: Kind[];
}

type Pack = Omit<Tables["callPacks"], "id">;

const NUMBERS_A_CALL = 10;

const isOfKind = (call: StoredCall, kind: Kind): boolean =>
  call.model === kind.model &&
  call.scope === kind.scope &&
  call.source === kind.source &&
  call.familyScoped === kind.familyScoped &&
  call.openedAtMs === kind.openedAtMs &&
  call.tier === kind.tier &&
  call.attempt === kind.attempt;

function kindIn(kinds: Kind[], call: StoredCall): number {
  const index = kinds.findLastIndex((kind) => isOfKind(call, kind));
  if (index >= 0) return index;
  const { scope, source, familyScoped, openedAtMs, model, tier, attempt } = call;
  return kinds.push({ scope, source, familyScoped, openedAtMs, model, tier, attempt }) - 1;
}

export function pack(session: number, calls: readonly StoredCall[]): Pack {
  const kinds: Kind[] = [];
  const bytes = Buffer.allocUnsafe(calls.length * NUMBERS_A_CALL * Float64Array.BYTES_PER_ELEMENT);
  const numbers = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  const put = (value: number) => numbers.setFloat64(Float64Array.BYTES_PER_ELEMENT * at++, value, true);
  for (const call of calls) {
    put(kindIn(kinds, call));
    put(call.timeMs);
    put(call.place);
    put(call.seconds ?? -1);
    put(call.input);
    put(call.cacheRead);
    put(call.cacheWrite5m);
    put(call.cacheWrite1h);
    put(call.output);
    put(call.reasoningTokens);
  }
  return { session, names: toJson({ ids: calls.map(({ id }) => id), kinds }), numbers: bytes };
}

export function unpack({ session, names, numbers: bytes }: Pack): StoredCall[] {
  const { ids, kinds } = fromJson(names);
  const numbers = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  const next = () => numbers.getFloat64(Float64Array.BYTES_PER_ELEMENT * at++, true);
  return ids.map((id) => {
    const kind = kinds[next()];
    if (!kind) throw new Error("the books hold a pack that cannot be read");
    const timeMs = next();
    const place = next();
    const seconds = next();
    return {
      scope: kind.scope,
      id,
      session,
      source: kind.source,
      familyScoped: kind.familyScoped,
      openedAtMs: kind.openedAtMs,
      timeMs,
      place,
      model: kind.model,
      tier: kind.tier,
      attempt: kind.attempt,
      seconds: seconds < 0 ? null : seconds,
      input: next(),
      cacheRead: next(),
      cacheWrite5m: next(),
      cacheWrite1h: next(),
      output: next(),
      reasoningTokens: next(),
    };
  });
}
