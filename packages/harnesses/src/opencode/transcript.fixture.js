/** Builds OpenCode sessions, and writes them to a database or to the older JSON files. */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";

const TABLES = `
  create table if not exists session (id text primary key, parent_id text, directory text, time_created integer);
  create table if not exists message (id text primary key, session_id text, time_created integer, time_updated integer, data text);
  create table if not exists part (id text primary key, message_id text, session_id text, data text);`;

const NO_TOKENS = { input: 0, cacheRead: 0, cacheWrite5m: 0, output: 0 };

function writeJson(file, value) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, JSON.stringify(value, undefined, 2));
}

class OpencodeSession {
  messages = [];

  constructor({ session = "ses_1", parent, directory = "/home/dev/shop", model = "claude-sonnet-4-6", effort, start }) {
    Object.assign(this, { session, parent, directory, model, effort });
    this.startMs = this.nowMs = Date.parse(start ?? "2026-03-02T09:00:00.000Z");
  }

  get now() {
    return new Date(this.nowMs).toISOString();
  }

  wait(seconds) {
    this.nowMs += seconds * 1000;
    return this;
  }

  /** The time after one more second. */
  #later() {
    return this.wait(1).nowMs;
  }

  #add(data, parts = []) {
    const id = `msg_${this.session}_${String(this.messages.length).padStart(5, "0")}`;
    this.messages.push({ id, data, parts, updatedMs: this.nowMs });
    return this;
  }

  prompt(text = "Fix the cart.") {
    return this.#add({ role: "user", time: { created: this.#later() } }, [{ type: "text", text }]);
  }

  call({ tokens = { input: 10, output: 5 }, reasoning = 0, text = "Done.", summary } = {}) {
    const { input, cacheRead, cacheWrite5m, output } = { ...NO_TOKENS, ...tokens };
    const counts = { input, output: output - reasoning, reasoning, cache: { write: cacheWrite5m, read: cacheRead } };
    const time = { created: this.#later(), completed: this.#later() };
    const data = { role: "assistant", summary, tokens: counts, modelID: this.model, variant: this.effort, time };
    return this.#add(data, [
      { type: "text", text },
      { type: "step-finish", tokens: counts },
    ]);
  }

  /** A tool that the last call ran. */
  toolResult(output = "ok", tool = "bash") {
    const message = this.messages.at(-1);
    const time = { start: this.nowMs, end: this.#later() };
    message.parts.push({ type: "tool", tool, state: { status: "completed", input: {}, output, time } });
    message.data.time.completed = message.updatedMs = time.end;
    return this;
  }

  edit() {
    return this.toolResult("Edit applied.", "edit");
  }

  compaction() {
    return this.call({ summary: true });
  }

  /** Copies the messages under new ids, with no link to this session. */
  fork(session) {
    const fork = new OpencodeSession({
      session,
      directory: this.directory,
      model: this.model,
      start: this.wait(1).now,
    });
    for (const { data, parts } of this.messages) fork.#add(structuredClone(data), structuredClone(parts));
    return fork;
  }

  /** Adds or updates its rows in an open database. */
  save(database) {
    const { session } = this;
    const upsert = "on conflict do update set time_updated = excluded.time_updated, data = excluded.data";
    const saveMessage = database.prepare(`insert into message values (?, ?, ?, ?, ?) ${upsert}`);
    const savePart = database.prepare("replace into part values (?, ?, ?, ?)");
    database.transaction(() => {
      database
        .prepare("replace into session values (?, ?, ?, ?)")
        .run(session, this.parent, this.directory, this.startMs);
      for (const { id, data, parts, updatedMs } of this.messages) {
        saveMessage.run(id, session, data.time.created, updatedMs, JSON.stringify(data));
        for (const [index, part] of parts.entries())
          savePart.run(`prt_${id}_${index}`, id, session, JSON.stringify(part));
      }
    })();
    return this;
  }

  /** Adds it to `opencode.db` in a folder such as `~/.local/share/opencode`, and returns the file. */
  writeIn(dataFolder) {
    const database = opencodeDatabase(dataFolder);
    this.save(database);
    database.close();
    return database.name;
  }

  /** Writes it under `storage/` as older versions did. */
  writeStorage(dataFolder) {
    const { session: sessionID, parent: parentID, directory } = this;
    const root = join(dataFolder, "storage");
    const info = { id: sessionID, parentID, directory, time: { created: this.startMs } };
    writeJson(join(root, "session", "project-1", `${sessionID}.json`), info);
    for (const { id, data, parts } of this.messages) {
      writeJson(join(root, "message", sessionID, `${id}.json`), { id, sessionID, ...data });
      for (const [index, part] of parts.entries()) writeJson(join(root, "part", id, `prt_${index}.json`), part);
    }
    return root;
  }
}

/** An open database in WAL mode, as a running OpenCode holds it. The caller closes it. */
export function opencodeDatabase(dataFolder) {
  mkdirSync(dataFolder, { recursive: true });
  const database = new Database(join(dataFolder, "opencode.db"));
  database.pragma("journal_mode = wal");
  database.pragma("synchronous = off");
  return database.exec(TABLES);
}

/** Options: `session`, `parent`, `directory`, `model`, `effort`, `start`. */
export const opencodeTranscript = (options = {}) => new OpencodeSession(options);
