/** Reading issues, without downloading again what has not changed. */
import * as Schema from "effect/Schema";
import type { Repo } from "@outturn/contracts/triage/items";
import type { Api } from "./api.ts";
import type { Memory } from "./memory.ts";

export interface Issue {
  readonly number: number;
  readonly title: string;
  readonly body: string;
  readonly open: boolean;
  readonly labels: readonly string[];
  /** Both trackers number pull requests among issues. One can block an item, and is never an item. */
  readonly isPull: boolean;
}

const maybe = <Value extends Schema.Top>(value: Value) => Schema.optional(Schema.NullOr(value));

const SentIssue = Schema.Struct({
  number: Schema.Int,
  title: Schema.String,
  body: maybe(Schema.String),
  state: Schema.String,
  labels: maybe(Schema.Array(Schema.Union([Schema.String, Schema.Struct({ name: Schema.optional(Schema.String) })]))),
  pull_request: maybe(Schema.Struct({ html_url: maybe(Schema.String) })),
});
type SentIssue = typeof SentIssue.Type;

const GONE = [404, 410];
const LISTED = "open issues";

const issueOf = ({ number, title, body, state, labels, pull_request }: SentIssue): Issue => ({
  number,
  title,
  body: (body ?? "").replaceAll(/\r\n?/g, "\n"),
  open: state === "open",
  labels: (labels ?? []).map((label) => (typeof label === "string" ? label : (label.name ?? ""))),
  isPull: Boolean(pull_request),
});

const byNumber = (issues: readonly SentIssue[]) => new Map(issues.map((issue) => [issue.number, issue]));

/**
 * Gitea sends no ETag, so it is asked for what has changed since its own time of the last answer. A deleted issue is
 * not among the changes, and shows in the repository's count.
 */
async function openOnGitea(api: Api, path: string, memory: Memory): Promise<SentIssue[]> {
  const listed = async (earlier: readonly SentIssue[], filter: Record<string, string>) => {
    const { items, first } = await api.list(SentIssue, `${path}/issues`, { type: "issues", ...filter });
    const open = [...byNumber([...earlier, ...items]).values()].filter(({ state }) => state === "open");
    // An issue that was saved while the answer was being made has an earlier time than the answer.
    const sinceMs = Date.parse(String(first?.headers.date)) - 2000;
    if (sinceMs > 0 && (items.length > 0 || !filter.since))
      memory.set(LISTED, { version: new Date(sinceMs).toISOString(), data: open });
    return open;
  };
  const kept = memory.get(LISTED);
  if (!kept) return listed([], { state: "open" });
  const open = await listed(api.shaped(Schema.Array(SentIssue), kept.data), { state: "all", since: kept.version });
  const { value } = await api.get(Schema.Struct({ open_issues_count: Schema.Int }), path);
  return value?.open_issues_count === open.length ? open : listed([], { state: "open" });
}

/** Oldest first, so that a new issue changes only the last page. */
const openOnGitHub = async (api: Api, path: string): Promise<SentIssue[]> =>
  (await api.list(SentIssue, `${path}/issues`, { state: "open", sort: "created", direction: "asc" })).items;

export function issuesOf(repo: Repo, api: Api, memory: Memory) {
  const path = `/repos/${repo.name}`;
  let listed = new Map<number, SentIssue>();
  return {
    openIssues: async (): Promise<Issue[]> => {
      listed = byNumber(await (repo.kind === "github" ? openOnGitHub(api, path) : openOnGitea(api, path, memory)));
      const issues = [...listed.values()].map(issueOf);
      return issues.filter(({ isPull }) => !isPull).toSorted((a, b) => a.number - b.number);
    },
    /** Undefined where there is none. A private repository denies its issues the same way, and that is a failure. */
    issue: async (number: number): Promise<Issue | undefined> => {
      const sent = listed.get(number) ?? (await api.get(SentIssue, `${path}/issues/${number}`, GONE)).value;
      if (!sent && listed.size === 0) await api.get(Schema.Struct({ name: Schema.String }), path);
      return sent && issueOf(sent);
    },
  };
}
