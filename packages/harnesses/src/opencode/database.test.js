import { copyFileSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, it, onTestFinished } from "vitest";
import { Imports, imported, scratch } from "../imports.fixture.js";
import { opencodeDatabase, opencodeTranscript } from "./transcript.fixture.js";

function liveDatabase() {
  const database = opencodeDatabase(scratch());
  onTestFinished(() => database.close());
  return database;
}

const inputsOf = (batches) =>
  batches.flatMap(({ sessions }) => sessions.flatMap(({ calls }) => calls)).map(({ tokens }) => tokens.input);

describe("OpenCode's database", () => {
  it("is followed through its write-ahead log, reporting only what changed", () => {
    const [database, imports] = [liveDatabase(), new Imports()];
    const session = opencodeTranscript()
      .call({ tokens: { input: 1 } })
      .edit()
      .call({ tokens: {} })
      .save(database);
    expect(inputsOf(imports.read(database.name))).toEqual([1]);
    expect(imports.read(database.name)).toEqual([]);

    const { mtimeMs } = statSync(database.name);
    session.messages[1].data.tokens.input = 2;
    session
      .edit()
      .call({ tokens: { input: 3 } })
      .save(database);
    expect(statSync(database.name).mtimeMs).toBe(mtimeMs);
    expect(inputsOf(imports.read(database.name))).toEqual([2, 3]);
    expect(imports.marks).toHaveLength(1);
  });

  it("finds rows that are added with old times", () => {
    const database = liveDatabase();
    opencodeTranscript()
      .call({ tokens: { input: 1 } })
      .save(database);
    const imports = imported(database.name);
    opencodeTranscript({ session: "ses_old", start: "2025-01-01T00:00:00Z" })
      .call({ tokens: { input: 2 } })
      .save(database);
    expect(inputsOf(imports.read(database.name))).toEqual([2]);
  });

  it("is read from its start when another takes its place", () => {
    const file = opencodeTranscript().call().writeIn(scratch());
    const imports = imported(file);
    const other = opencodeTranscript({ session: "ses_2", start: "2025-01-01T00:00:00Z" }).call({
      tokens: { input: 7 },
    });
    copyFileSync(other.writeIn(scratch()), file);
    const batches = imports.read(file);
    expect([batches[0].from, inputsOf(batches)]).toEqual([0, [7]]);
  });

  it("is left as it was, and is current after it has been read", () => {
    const file = opencodeTranscript().call().writeIn(scratch());
    const before = readFileSync(file);
    expect(imported(file).read(file)).toEqual([]);
    expect(readFileSync(file).equals(before)).toBe(true);
  });

  it("is read from a copy where SQLite cannot make its index file", () => {
    const file = opencodeTranscript().call().writeIn(scratch());
    // A folder without write permission would not stop root.
    symlinkSync("missing/index", `${file}-shm`);
    expect(imported(file).calls).toHaveLength(1);
  });

  it("is followed through a link, although its log lies beside the real file", () => {
    const [database, link] = [liveDatabase(), join(scratch(), "opencode.db")];
    symlinkSync(database.name, link);
    const imports = imported(link);
    opencodeTranscript().call().save(database);
    expect(inputsOf(imports.read(link))).toEqual([10]);
  });

  it("counts a damaged row once and reads the rest", () => {
    const database = liveDatabase();
    const session = opencodeTranscript({ start: new Date().toISOString() }).call().call().save(database);
    database.exec("update message set data = '{\"role\":' where rowid = 1; update part set data = 'x' where rowid = 3");
    const imports = imported(database.name);
    opencodeTranscript({ session: "ses_2", start: session.now }).call().save(database);
    imports.read(database.name);
    expect([imports.damagedLines, imports.calls.length]).toEqual([1, 2]);
  });

  it("is skipped while it is locked", () => {
    const database = liveDatabase();
    database.pragma("journal_mode = delete");
    database.exec("begin exclusive");
    expect(() => imported(database.name)).toThrow(
      expect.objectContaining({ kind: "unreadable", message: "it is locked by another program" }),
    );
  });

  it("is told from another program's by its tables", () => {
    const file = join(scratch(), "opencode.db");
    new Database(file).exec("create table message (id, body)").close();
    expect(() => imported(file)).toThrow(expect.objectContaining({ kind: "not-a-transcript" }));
  });
});
