/** What the items on a command line stand for. */
import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { BadInput } from "@outturn/contracts/errors";
import type { Repo } from "@outturn/contracts/triage/items";
import { addressOf } from "@outturn/trackers/address";
import type { Place } from "@outturn/triage/intake/places";
import { unreadable } from "../input.ts";
import { type Desk, kindOf } from "./desk.ts";

export interface Named {
  readonly place: Place;
  /** A file's path as the person would type it. */
  readonly path?: string | undefined;
}

const TICKET = /\.(?:md|markdown)$/i;
const NO_TICKET = /^(?:\.|node_modules$|(?:readme|template|_template)\.(?:md|markdown)$)/i;

const byName = new Intl.Collator("en", { numeric: true });

/** A link to a folder is not followed, so none can make a loop. */
function ticketsUnder(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !NO_TICKET.test(name));
  return entries
    .toSorted((a, b) => byName.compare(a.name, b.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return ticketsUnder(path);
      return TICKET.test(entry.name) && (entry.isFile() || kindOf(path) === "file") ? path : [];
    });
}

function filesAt(item: string): Named[] {
  try {
    const paths = statSync(item).isDirectory() ? ticketsUnder(item) : [item];
    return paths.map((path) => ({ place: { file: realpathSync.native(path) }, path }));
  } catch (cause) {
    throw unreadable(item, cause);
  }
}

export const isRepo = (named: Named | Repo): named is Repo => "kind" in named;

export const fromHere = (place: Place): Named => ({ place, path: place.issue ? undefined : relative(".", place.file) });

/** A `Repo` stands for all its open issues. Throws `BadInput`. */
export const namedBy = (items: readonly string[], { setting, env }: Desk): (Named | Repo)[] =>
  items.flatMap((item): (Named | Repo)[] => {
    const { repo, number } = (kindOf(item) ? undefined : addressOf(item, setting.tracker, env)) ?? {};
    if (repo) return [number === undefined ? repo : { place: { issue: { repo, number } } }];
    const files = filesAt(item);
    if (files.length > 0) return files;
    throw new BadInput({ message: `${item} holds no Markdown ticket. Name a folder that has .md files.` });
  });
