/** A trace as a tree, and its spans. A span's id follows from its place, so a run is the same trace however often it is sent. */
import { hash } from "node:crypto";
import type { Span } from "@outturn/contracts/queries/tracer";

export type Attributes = Record<string, string | number | boolean | null | undefined>;

export interface Node {
  /** Tells it from its siblings. */
  readonly key: string;
  readonly name: string;
  /** Either is widened to hold the children. */
  readonly startMs?: number | null | undefined;
  readonly endMs?: number | null | undefined;
  readonly client?: boolean;
  readonly error?: { readonly type: string; readonly reason?: string | null | undefined } | undefined;
  readonly attributes: Attributes;
  readonly children: readonly Node[];
}

const idOf = (text: string, length: number): string => hash("sha256", text).slice(0, length);

const timesIn = ({ startMs, endMs, children }: Node): number[] => {
  const times = [startMs ?? [], endMs ?? [], ...children.map(timesIn)].flat();
  return times.length === 0 ? [] : [times.reduce((a, b) => Math.min(a, b)), times.reduce((a, b) => Math.max(a, b))];
};

function spansUnder(node: Node, traceId: string, parentId: string | undefined, fallbackMs: number): [Span, ...Span[]] {
  const [startMs = fallbackMs, endMs = startMs] = timesIn(node);
  const spanId = idOf(`${traceId} ${parentId} ${node.key}`, 16);
  const attributes = Object.entries({ ...node.attributes, "error.type": node.error?.type }).flatMap(([key, value]) =>
    value === null || value === undefined ? [] : [[key, value] as const],
  );
  const error = node.error && (node.error.reason ?? node.error.type);
  const span = {
    traceId,
    spanId,
    parentId,
    name: node.name,
    client: node.client ?? false,
    startMs,
    endMs,
    error,
    attributes: Object.fromEntries(attributes),
  };
  return [span, ...node.children.flatMap((child) => spansUnder(child, traceId, spanId, startMs))];
}

/** With a `traceparent` the run joins its publisher's trace. `nowMs` is for a run of which no time is known. */
export function spansOf(root: Node, traceparent: string | null, nowMs: number): [Span, ...Span[]] {
  const [, traceId = idOf(`outturn ${root.key}`, 32), parentId] = traceparent?.split("-") ?? [];
  return spansUnder(root, traceId, parentId, nowMs);
}
