/** Every known item with its last verdict, each project's rules, and the runs of items. Building it has no effect on the world. */
import type { RunDecided } from "@outturn/contracts/events/runs";
import type { ItemRun } from "@outturn/contracts/queries/triage";
import { RUN_SUBJECTS, TRIAGE_SUBJECT } from "@outturn/contracts/subjects";
import { GRADED_FIELDS, type Grades, gradesIn } from "@outturn/contracts/triage/fields";
import type { Item, Rules } from "@outturn/contracts/triage/items";
import type { Verdict } from "@outturn/contracts/triage/verdicts";
import { fromJson, type Json, type Store, toJson } from "@outturn/projection/store";
import type { Entry, Projector, View } from "@outturn/projection/view";

interface Tables {
  projects: { project: string; rules: Json<Rules> };
  items: { item: string; project: string; facts: Json<Item> };
  verdicts: { item: string; verdict: Json<Verdict> };
  /** A run of `implement` has one row, and a run of the triage agent has one for each step. */
  runs: { run: string; step: string; position: number; status: string; item: Json<RunOf>; deliveredTo: string | null };
  proposals: { item: string; content: string; grades: Json<Grades> };
  changes: { position: number };
}

type RunOf = Omit<ItemRun, "run" | "status" | "deliveredTo">;

export interface Known {
  readonly project: string;
  readonly facts: Item;
  readonly verdict: Verdict | undefined;
  /** What an agent gave for this very content. */
  readonly proposal: Grades | undefined;
}

export interface Backlog extends Projector {
  /** The position of the last event that could change a verdict. */
  changedAt(): number;
  rules(): Map<string, Rules>;
  items(): Known[];
  holds(project: string, item: Item): boolean;
  runs(): ItemRun[];
}

const WHOLE_RUN = "";

function runWriter(store: Store<Tables>) {
  const { query } = store;
  const add = store.prepare(({ run, step, position, item }: Omit<Tables["runs"], "status" | "deliveredTo">) =>
    query.replaceInto("runs").values({ run, step, position, item, status: "running", deliveredTo: null }),
  );
  const setStatus = store.prepare(({ run, status }: { run: string; status: string }) =>
    query.updateTable("runs").set({ status }).where("run", "=", run),
  );
  const itemOf = store.prepare(({ run, step }: { run: string; step: string }) =>
    query.selectFrom("runs").select("item").where("run", "=", run).where("step", "=", step),
  );
  const propose = store.prepare(({ item, content, grades }: Tables["proposals"]) =>
    query.replaceInto("proposals").values({ item, content, grades }),
  );

  /** The number of rows that it changed. */
  return (run: string, event: RunDecided["data"]["events"][number], position: number): number => {
    if (event.type === "outturn.run.finished.v1") return setStatus.run({ run, status: event.data.status });
    if (event.type === "outturn.run.resumed.v1") return setStatus.run({ run, status: "running" });
    if (event.type === "outturn.run.started.v1") {
      const { items = [] } = event.data;
      for (const { step = WHOLE_RUN, ...item } of items) add.run({ run, step, position, item: toJson(item) });
      return items.length;
    }
    if (event.type !== "outturn.attempt.finished.v1" || event.data.result.ending !== "succeeded") return 0;
    const row = itemOf.first({ run, step: event.data.step });
    const answers = event.data.result.verdict?.split(" ") ?? [];
    const grades = gradesIn((field) => answers[GRADED_FIELDS.indexOf(field)]);
    return row ? propose.run({ ...fromJson(row.item), grades: toJson(grades) }) : 0;
  };
}

function writer(store: Store<Tables>): Projector["apply"] {
  const { query } = store;
  const applyToRun = runWriter(store);
  const saveItem = store.prepare(({ item, project, facts }: Tables["items"]) =>
    query.replaceInto("items").values({ item, project, facts }),
  );
  const saveVerdict = store.prepare(({ item, verdict }: Tables["verdicts"]) =>
    query.replaceInto("verdicts").values({ item, verdict }),
  );
  const markChange = store.prepare(({ position }: Tables["changes"]) => query.updateTable("changes").set({ position }));

  /** False where no verdict can have changed. */
  function write({ event: { type, data }, position }: Entry): boolean {
    if (type === "outturn.run.decided.v1")
      return data.events.map((event) => applyToRun(data.run, event, position)).some((rows) => rows > 0);
    if (type === "outturn.items.judged.v1")
      for (const verdict of data.verdicts) saveVerdict.run({ item: verdict.item, verdict: toJson(verdict) });
    if (type === "outturn.run.delivered.v1")
      store.run(query.updateTable("runs").set({ deliveredTo: data.to }).where("run", "=", data.run));
    if (type === "outturn.rules.set.v1")
      store.run(query.replaceInto("projects").values({ project: data.project, rules: toJson(data.rules) }));
    if (type === "outturn.items.read.v1")
      for (const facts of data.items) saveItem.run({ item: facts.item, project: data.project, facts: toJson(facts) });
    return type === "outturn.rules.set.v1" || type === "outturn.items.read.v1";
  }
  return (entry) => {
    if (write(entry)) markChange.run(entry);
  };
}

export const backlogView: View<Backlog> = {
  name: "triage",
  version: "triage 1",
  tables: `
    CREATE TABLE projects (project TEXT PRIMARY KEY, rules TEXT NOT NULL);
    CREATE TABLE items (item TEXT PRIMARY KEY, project TEXT NOT NULL, facts TEXT NOT NULL);
    CREATE TABLE verdicts (item TEXT PRIMARY KEY, verdict TEXT NOT NULL);
    CREATE TABLE runs (
      run TEXT, step TEXT, position INTEGER NOT NULL, status TEXT NOT NULL, item TEXT NOT NULL, deliveredTo TEXT,
      PRIMARY KEY (run, step)
    );
    CREATE TABLE proposals (item TEXT PRIMARY KEY, content TEXT NOT NULL, grades TEXT NOT NULL);
    CREATE TABLE changes (position INTEGER NOT NULL);
    INSERT INTO changes VALUES (0);`,
  wants: (subject) => subject === TRIAGE_SUBJECT || subject.startsWith(RUN_SUBJECTS),
  open(file) {
    const store = file.withTables<Tables>();
    const { query } = store;
    const same = store.prepare(({ item, project, facts }: Tables["items"]) =>
      query
        .selectFrom("items")
        .select("item")
        .where("item", "=", item)
        .where("project", "=", project)
        .where("facts", "=", facts),
    );
    const items = query
      .selectFrom("items")
      .leftJoin("verdicts", "verdicts.item", "items.item")
      .leftJoin("proposals", "proposals.item", "items.item")
      .select(["project", "facts", "verdict", "content", "grades"])
      .orderBy("items.item");
    const runs = query.selectFrom("runs").selectAll().where("step", "=", WHOLE_RUN).orderBy("position");
    return {
      apply: writer(store),
      changedAt: () => store.first(query.selectFrom("changes").select("position"))?.position ?? 0,
      rules: () =>
        new Map(
          store.all(query.selectFrom("projects").selectAll()).map(({ project, rules }) => [project, fromJson(rules)]),
        ),
      holds: (project, item) => same.first({ item: item.item, project, facts: toJson(item) }) !== undefined,
      runs: () =>
        store.all(runs).map(({ run, status, item, deliveredTo }) => ({ run, status, ...fromJson(item), deliveredTo })),
      items: () =>
        store.all(items).map(({ project, verdict, content, grades, ...row }) => {
          const facts = fromJson(row.facts);
          const proposal = grades !== null && content === facts.content ? fromJson(grades) : undefined;
          return { project, facts, verdict: verdict === null ? undefined : fromJson(verdict), proposal };
        }),
    };
  },
};
