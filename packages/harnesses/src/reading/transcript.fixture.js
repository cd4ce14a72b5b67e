import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** What the builders of line-based transcripts share: a clock, the records, and writing them. */
export class Transcript {
  records = [];
  #written = 0;

  constructor({ start = "2026-03-02T09:00:00.000Z" }) {
    this.startMs = this.nowMs = Date.parse(start);
  }

  get now() {
    return new Date(this.nowMs).toISOString();
  }

  get text() {
    return jsonLines(this.records);
  }

  /** The time for a new line. */
  tick() {
    const { now } = this;
    this.wait(1);
    return now;
  }

  wait(seconds) {
    this.nowMs += seconds * 1000;
    return this;
  }

  add(record) {
    this.records.push(record);
    return this;
  }

  /** Writes the whole transcript and returns the file. */
  write(file) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, this.text);
    this.#written = this.records.length;
    return file;
  }

  /** Writes it where its harness would, under that harness's own folder, and returns the file. */
  writeIn(folder) {
    return this.write(this.pathIn(folder));
  }

  /** Appends the records that were added since the last write. */
  append(file) {
    appendFileSync(file, jsonLines(this.records.slice(this.#written)));
    this.#written = this.records.length;
    return file;
  }
}
