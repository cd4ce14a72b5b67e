/** A folder of transcripts, streamed to disk, that knows what it holds. */
import { appendFileSync, mkdirSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { Conversation, random, sizeAround } from "./conversation.js";

export const GIGABYTE = 1e9;
const FILES_PER_GIGABYTE = 850;
const WRITE_CHARS = 1 << 20;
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
      let text = conversation.turn() + inMiddle(conversation);
      for (const end = this.bytes + bytes; this.bytes < end; text = "") {
        this.#signal.throwIfAborted();
        while (text.length < Math.min(WRITE_CHARS, end - this.bytes)) text += conversation.turn();
        const encoded = Buffer.from(text);
        await file.writeFile(encoded);
        this.bytes += encoded.length;
      }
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

  get outputTokens() {
    return this.#conversations.reduce((sum, each) => sum + each.outputTokens, 0);
  }

  /** A fast answer that is wrong is no result. */
  check({ total }) {
    const calls = this.#conversations.reduce((sum, each) => sum + each.calls, 0);
    if (total.calls === calls && total.tokens.output === this.outputTokens) return;
    throw new Error(
      `the report has ${total.calls} calls and ${total.tokens.output} output tokens, not ${calls} and ${this.outputTokens}`,
    );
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
