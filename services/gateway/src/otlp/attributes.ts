import type { Span } from "./messages.ts";

export type Attributes = ReturnType<typeof attributesOf>;

/** Each reader takes the first of its names that is there. A later list overrides an earlier one. */
export function attributesOf(...lists: Span["attributes"][]) {
  const values = new Map(
    lists
      .flatMap((list) => list ?? [])
      .map(({ key, value }) => [key, `${value?.stringValue ?? value?.intValue ?? value?.doubleValue ?? ""}`]),
  );
  const text = (...names: string[]): string | undefined => names.map((name) => values.get(name)).find(Boolean);
  return {
    text,
    /** Older senders write numbers as text. Other text is NaN, which no event's schema takes. */
    number: (...names: string[]): number | undefined => {
      const found = text(...names);
      return found === undefined ? undefined : Number(found);
    },
  };
}

/** Undefined for a time that was not set, which OTLP writes as zero. */
export const millisecondsOf = (unixNano: number | string | undefined): number | undefined =>
  Math.round(Number(unixNano) / 1e6) || undefined;

/** Null for a time that no calendar has. */
export const timeText = (timeMs: number | undefined): string | null => new Date(timeMs ?? Number.NaN).toJSON();
