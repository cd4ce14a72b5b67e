/** Gathers what a reader finds until it is sent as batches. The rules that all harnesses share are here. */
import type { Mark, RunningTotal } from "@outturn/contracts/events/transcripts";
import { isoTime } from "@outturn/contracts/iso-times";
import { MARKER_PATTERN } from "@outturn/contracts/markers";
import { type FoundCall, hasTokens, mergeCall } from "./calls.ts";

/** A file that prints markers without end must not fill the log. */
const MAX_MARKERS = 1000;
/** Harnesses write one tool's output up to four times, close together. */
const RECENT_MARKERS = 4;

/** What is remembered of a session between passes. */
export interface Session {
  readonly id: string;
  readonly openedMs: number;
  parent?: string;
  forkedFrom?: string;
  directory?: string;
  effort?: string;
  /** An edit has been reported since the session opened, or since its last `begin`. */
  edited?: boolean;
  begunMs?: number;
  recentMarkers?: string[];
}

export interface Moment {
  readonly ms: number;
  readonly order?: number;
}

export interface Findings {
  readonly session: Session;
  lastActiveMs: number;
  readonly calls: Map<string, FoundCall>;
  readonly marks: Mark[];
  readonly totals: RunningTotal[];
}

function* stringsIn(output: unknown): Generator<string> {
  const pending = [output];
  for (const value of pending) {
    if (typeof value === "string") yield value;
    else if (typeof value === "object" && value !== null) for (const inner of Object.values(value)) pending.push(inner);
  }
}

export class Report {
  /** Markers kept from the whole file, earlier readings included. */
  markers: number;
  /** Sessions, calls, marks and totals that wait to be taken. */
  size = 0;
  #findings = new Map<string, Findings>();

  constructor(markers = 0) {
    this.markers = markers;
  }

  active(session: Session, ms: number): Findings {
    let findings = this.#findings.get(session.id);
    if (!findings) {
      findings = { session, lastActiveMs: session.openedMs, calls: new Map(), marks: [], totals: [] };
      this.#findings.set(session.id, findings);
      this.size++;
    }
    findings.lastActiveMs = Math.max(findings.lastActiveMs, ms);
    return findings;
  }

  /** A record with no tokens is not a call. */
  call(session: Session, call: FoundCall): void {
    if (!hasTokens(call.tokens)) return;
    const { calls } = this.active(session, call.ms);
    const known = calls.get(call.id);
    if (known) return mergeCall(known, call);
    calls.set(call.id, call);
    this.size++;
  }

  total(session: Session, ms: number, total: Omit<RunningTotal, "time">): void {
    this.active(session, ms).totals.push({ ...total, time: isoTime(ms) });
    this.size += 1 + total.models.length;
  }

  compaction(session: Session, at: Moment): void {
    this.#mark(session, at, { kind: "compaction" });
  }

  /** Only an edit that ends orientation is kept. One from before the session opened is history that a fork copied. */
  edit(session: Session, at: Moment): void {
    if (session.edited || at.ms < Math.max(session.openedMs, session.begunMs ?? 0)) return;
    session.edited = true;
    this.#mark(session, at, { kind: "edit" });
  }

  /** Looks for the markers of `begin` and `end` in every string of a tool's output. */
  toolOutput(session: Session, at: Moment, output: unknown): void {
    for (const text of stringsIn(output)) {
      for (const [, word, token] of text.matchAll(MARKER_PATTERN)) {
        if (this.markers >= MAX_MARKERS) return;
        this.#marker(session, at, word === "begin" ? "begin" : "end", token);
      }
    }
  }

  take(): Findings[] {
    const taken = [...this.#findings.values()];
    this.#findings = new Map();
    this.size = 0;
    return taken;
  }

  #marker(session: Session, at: Moment, kind: "begin" | "end", token: string | undefined): void {
    const key = `${kind}:${token}`;
    if (session.recentMarkers?.includes(key)) return;
    session.recentMarkers = [...(session.recentMarkers ?? []), key].slice(-RECENT_MARKERS);
    if (kind === "begin") Object.assign(session, { edited: false, begunMs: at.ms });
    this.markers++;
    this.#mark(session, at, { kind, token });
  }

  #mark(session: Session, { ms, order }: Moment, mark: Pick<Mark, "kind" | "token">): void {
    this.active(session, ms).marks.push({ ...mark, time: isoTime(ms), order });
    this.size++;
  }
}
