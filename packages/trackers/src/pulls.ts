import * as Schema from "effect/Schema";
import type { Repo } from "@outturn/contracts/triage/items";
import type { Api } from "./api.ts";

export interface Pull {
  readonly url: string;
  readonly branch: string;
  /** The issues of its own repository that merging it would close. */
  readonly closes: readonly number[];
}

const SentPull = Schema.Struct({
  html_url: Schema.String,
  title: Schema.String,
  body: Schema.optional(Schema.NullOr(Schema.String)),
  head: Schema.Struct({ ref: Schema.String }),
});

const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(?:(?:https?:\/\/\S{1,100}?\/)?([\w.-]{1,100}\/[\w.-]{1,100}))?(?:#|\/issues\/)(\d+)/gi;

export function pullsOf(repo: Repo, api: Api) {
  const path = `/repos/${repo.name}/pulls`;
  const pullOf = ({ html_url, title, body, head }: typeof SentPull.Type): Pull => ({
    url: html_url,
    branch: head.ref,
    closes: [...`${title}\n${body ?? ""}`.matchAll(CLOSING)].flatMap(([, name = repo.name, number]) =>
      name.toLowerCase() === repo.name.toLowerCase() ? Number(number) : [],
    ),
  });
  return {
    openPulls: async (): Promise<Pull[]> => (await api.list(SentPull, path, { state: "open" })).items.map(pullOf),
    createPull: async (body: { title: string; body: string; head: string; base: string }): Promise<Pull> =>
      pullOf(api.shaped(SentPull, (await api.send({ method: "POST", path, body })).data)),
  };
}
