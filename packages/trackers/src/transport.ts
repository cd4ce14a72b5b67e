/** One request to a tracker. GitHub's go through Octokit, which is loaded only for them. */
import * as Predicate from "effect/Predicate";
import type { Repo } from "@outturn/contracts/triage/items";

export interface Call {
  readonly method: "GET" | "POST" | "PATCH" | "DELETE";
  /** From the API's root, with its query. */
  readonly path: string;
  readonly body?: object | undefined;
  readonly etag?: string | undefined;
}

export interface Reply {
  readonly status: number;
  readonly headers: Readonly<Record<string, string | number | undefined>>;
  readonly data: unknown;
}

/** Gives a reply of any status, and throws only where there is none. */
export type Transport = (call: Call) => Promise<Reply>;

const TIMEOUT_MS = 30_000;

const conditions = ({ etag }: Call): Record<string, string> => (etag ? { "if-none-match": etag } : {});

async function gitHub({ api }: Repo, token: string | undefined): Promise<Transport> {
  const { Octokit } = await import("@octokit/core");
  const octokit = new Octokit({ auth: token, baseUrl: api, userAgent: "outturn" });
  return (call) =>
    octokit
      .request({
        method: call.method,
        url: call.path,
        headers: { accept: "application/vnd.github+json", "x-github-api-version": "2022-11-28", ...conditions(call) },
        request: { signal: AbortSignal.timeout(TIMEOUT_MS) },
        ...(call.body && { data: call.body }),
      })
      .catch((cause: unknown) => {
        if (Predicate.hasProperty(cause, "response") && cause.response) return cause.response as Reply;
        throw cause;
      });
}

const gitea =
  ({ api }: Repo, token: string | undefined): Transport =>
  async (call) => {
    const response = await fetch(api + call.path, {
      method: call.method,
      headers: {
        accept: "application/json",
        "content-type": "application/json",
        "user-agent": "outturn",
        ...(token && { authorization: `token ${token}` }),
        ...conditions(call),
      },
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...(call.body && { body: JSON.stringify(call.body) }),
    });
    const text = await response.text();
    const isJson = text !== "" && response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      data: isJson ? (JSON.parse(text) as unknown) : text,
    };
  };

export const transportFor = (repo: Repo, token: string | undefined): Promise<Transport> =>
  repo.kind === "github" ? gitHub(repo, token) : Promise.resolve(gitea(repo, token));
