/** A folder of transcripts, streamed to disk, that knows what it holds. */
import { appendFileSync, mkdirSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { Conversation, random, sizeAround } from "./conversation.js";

export const GIGABYTE = 1e9;
const FILES_PER_GIGABYTE = 850;
const TURNS_PER_WRITE = 64;
const PROJECTS = 20;
const DAY_MS = 86_400_000;
const HISTORY_DAYS = 90;

export class Corpus {
  bytes = 0;
  #conversations = [];
  #live = this.#begin("live", Date.now() - DAY_MS / 24);
  #signal;

  constructor(bench) {
    this.folder = bench.folder();
    this.#signal = bench.signal;
  }

  /** Adds transcripts until there are this many bytes in all. */
  async growTo(bytes) {
    while (this.bytes < bytes) await this.addTranscript(sizeAround(GIGABYTE / FILES_PER_GIGABYTE, 1.3));
    return this;
  }

  /** `inMiddle` makes a line that goes after the first call. The file is synced, so no write-back runs while we time. */
  async addTranscript(bytes, inMiddle = () => "") {
    const project = `project-${Math.floor(random() * PROJECTS)}`;
    const conversation = this.#begin(project, Date.now() - Math.floor((1 + random() * HISTORY_DAYS) * DAY_MS));
    const file = await open(this.#pathOf(project, conversation), "w");
    try {
      const end = this.bytes + bytes;
      const turns = [this.#encode(conversation.turn() + inMiddle(conversation))];
      do {
        this.#signal.throwIfAborted();
        while (turns.length < TURNS_PER_WRITE && this.bytes < end) turns.push(this.#encode(conversation.turn()));
        await file.writev(turns.splice(0));
      } while (this.bytes < end);
      await file.datasync();
    } finally {
      await file.close();
    }
  }

  /** Appends one call to the session that is running now. */
  addLiveCall() {
    const path = this.#pathOf("live", this.#live);
    appendFileSync(path, this.#live.turn());
    return { session: this.#live.sessionId, path };
  }

  /** As a cost report has it. */
  get total() {
    const sum = (field) => this.#conversations.reduce((soFar, each) => soFar + each[field], 0);
    return { calls: sum("calls"), tokens: { output: sum("outputTokens") } };
  }

  /** A fast answer that is wrong is no result. */
  check({ total: { calls, tokens } }) {
    const [found, held] = [{ calls, tokens: { output: tokens.output } }, this.total].map((sums) =>
      JSON.stringify(sums),
    );
    if (found !== held) throw new Error(`the report has ${found}, and the transcripts ${held}`);
  }

  #encode(text) {
    const encoded = Buffer.from(text);
    this.bytes += encoded.length;
    return encoded;
  }

  #begin(project, startMs) {
    const conversation = new Conversation(project, startMs);
    this.#conversations.push(conversation);
    return conversation;
  }

  #pathOf(project, { sessionId }) {
    const folder = join(this.folder, "projects", `-home-dev-work-${project}`);
    mkdirSync(folder, { recursive: true });
    return join(folder, `${sessionId}.jsonl`);
  }
}
