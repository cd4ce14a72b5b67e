/** An open transcript, as it was when it was opened: bytes appended later wait for the next reading. */
import { hash } from "node:crypto";
import { type Stats, closeSync, constants, fstatSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { encodingOf } from "@outturn/contracts/text";
import { SkippedFile } from "./skipped-file.ts";

const ENCODINGS = { "utf-8": "utf8", "utf-16le": "utf16le", "utf-16be": "utf16be" } as const;

export interface Source {
  readonly file: string;
  readonly descriptor: number;
  readonly stats: Stats;
  readonly stamp: string;
  readonly head: Buffer;
  readonly encoding: (typeof ENCODINGS)[keyof typeof ENCODINGS];
}

const SAMPLE_BYTES = 4096;

/** SQLite commits to the write-ahead log and leaves the database untouched. A mere reader may create an empty log. */
function logStamp(file: string): string {
  const log = statSync(`${realpathSync.native(file)}-wal`, { throwIfNoEntry: false });
  return log?.size ? `+${log.size}:${log.mtimeMs}` : "";
}

/** The change time shows a replacement that kept the size and the modification time. */
export function stampOf(file: string, stats: Stats): string {
  const stamp = `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
  return /\.(?:jsonl?|ndjson)$/i.test(file) ? stamp : stamp + logStamp(file);
}

/** Fills `into`, or as much of it as the file still has. */
export function readAt(descriptor: number, into: Buffer, offset: number): Buffer {
  let filled = 0;
  while (filled < into.length) {
    const read = readSync(descriptor, into, filled, into.length - filled, offset + filled);
    if (read === 0) break;
    filled += read;
  }
  return into.subarray(0, filled);
}

export function openSource(file: string): Source {
  // Opening a FIFO would otherwise wait for a writer.
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new SkippedFile("unreadable", "it is not a regular file");
    const stamp = stampOf(file, stats);
    const head = readAt(descriptor, Buffer.allocUnsafe(Math.min(SAMPLE_BYTES, stats.size)), 0);
    return { file, descriptor, stats, stamp, head, encoding: ENCODINGS[encodingOf(head)] };
  } catch (cause) {
    closeSync(descriptor);
    throw cause;
  }
}

export const closeSource = (source: Source): void => closeSync(source.descriptor);

/** Stays the same while the file only grows past `offset`. */
export function fingerprintAt(source: Source, offset: number): string {
  const length = Math.min(SAMPLE_BYTES, offset);
  const tail = readAt(source.descriptor, Buffer.allocUnsafe(length), offset - length);
  const parts = [Buffer.from(String(source.stats.ino)), source.head.subarray(0, length), tail];
  return hash("sha256", Buffer.concat(parts)).slice(0, 16);
}
