/** Reads a ticket as people write it. A ticket without criteria, tests or files is its caller's to judge. */
import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, posix, relative, resolve, sep, win32 } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { BadInput } from "@outturn/contracts/errors";
import { SIZES } from "@outturn/contracts/limits";
import { decodeText } from "@outturn/contracts/text";
import { withinLimits } from "../within-limits.ts";
import { type Criterion, readCriteria } from "./criteria.ts";
import { splitFrontMatter } from "./front-matter.ts";
import { proseLines } from "./prose.ts";

export interface Ticket {
  /** What an error calls it. */
  readonly name: string;
  readonly title: string;
  /** The Markdown, without the front matter. */
  readonly text: string;
  /** With its keys in lower case. */
  readonly frontMatter: Record<string, unknown>;
  /** From the repository's root, with forward slashes. */
  readonly tests: string[];
  /** Holds none of `tests`. */
  readonly files: string[];
  readonly criteria: Criterion[];
  readonly hasCriteriaHeading: boolean;
}

const MAX_LINKS = 40;

function pathsUnder(key: string, frontMatter: Record<string, unknown>, name: string): string[] {
  const value = frontMatter[key] ?? [];
  const entries: unknown = typeof value === "string" ? value.split(/[,\n]/) : value;
  if (!Array.isArray(entries) || entries.some((entry) => typeof entry === "object" && entry !== null)) {
    throw new BadInput({ message: `${name}: ${key} must be a list of paths, as in ${key}: [one.js, two.js].` });
  }
  const paths = entries.map((entry) => String(entry ?? "").trim()).filter((path) => path !== "");
  return [...new Set(paths.map((path) => posix.normalize(path.replaceAll("\\", "/"))))];
}

function ticketOf(bytes: Uint8Array, name: string): Ticket {
  const source = stripVTControlCharacters(decodeText(bytes));
  if (source.includes("\0")) throw new BadInput({ message: `${name} is not text; name a Markdown ticket.` });
  const { frontMatter, text } = splitFrontMatter(source, name);
  const lines = proseLines(text);
  const { criteria, headings } = readCriteria(lines);
  const heading = lines.find((line) => line.level !== undefined && !headings.includes(line));
  const stated = typeof frontMatter.title === "string" ? frontMatter.title.trim() : "";
  const tests = pathsUnder("tests", frontMatter, name);
  return {
    name,
    title: (heading?.level === 1 ? heading.text : stated || heading?.text) || basename(name).replace(/\.\w+$/, ""),
    text,
    frontMatter,
    tests,
    files: pathsUnder("files", frontMatter, name).filter((path) => !tests.includes(path)),
    criteria,
    hasCriteriaHeading: headings.length > 0,
  };
}

/** Throws `BadInput`, which starts with `name`, for a file that is not text or front matter that cannot be read. */
export const readTicket = (bytes: Uint8Array, name: string): Ticket =>
  withinLimits(name, bytes.length, SIZES.ticket, () => ticketOf(bytes, name));

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

/** Where a write to `path` would land, even through a link whose target does not exist yet. */
function destinationOf(path: string, linksLeft = MAX_LINKS): string {
  if (dirname(path) === path) return path;
  const here = join(destinationOf(dirname(path), linksLeft), basename(path));
  return linksLeft > 0 && isLink(here)
    ? destinationOf(resolve(dirname(here), readlinkSync(here)), linksLeft - 1)
    : here;
}

function faultOf(path: string, root: string): string | undefined {
  const remedy = "Name a path from the repository's root.";
  if (win32.isAbsolute(path) || path.startsWith("~/")) return `is absolute, so outside the repository. ${remedy}`;
  if (path.split("/")[0] === "..") return `is outside the repository. ${remedy}`;
  const parts = relative(root, destinationOf(join(root, path))).split(sep);
  if (parts[0] === "..") return "leads outside the repository through a symbolic link. Name a file inside it.";
  const isGits = [...parts, ...path.split("/")].some((part) => part.toLowerCase() === ".git");
  return isGits ? "is inside .git, which no agent may edit. Take it out of the ticket." : undefined;
}

/** Throws `BadInput` for each test or file that is outside the repository at `root`, or inside .git. */
export function checkPaths({ name, tests, files }: Pick<Ticket, "name" | "tests" | "files">, root: string): void {
  const realRoot = realpathSync(root);
  const faults = [...tests, ...files].flatMap((path) => {
    const fault = faultOf(path, realRoot);
    return fault === undefined ? [] : `${name}: ${path} ${fault}`;
  });
  if (faults.length > 0) throw new BadInput({ message: faults.join("\n") });
}
