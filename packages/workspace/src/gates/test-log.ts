/** What test runners print, reduced to the lines that may tell of a failure, and the files that those name. */
import { unescape } from "node:querystring";
import { stripVTControlCharacters } from "node:util";

/** Beyond this a line is data, and a pattern would be slow on it. */
const MAX_LINE_CHARS = 1000;

/** Source that a runner quotes, the two sides of a comparison, and a command that a package manager repeats. */
const QUOTED = /^(?:>? *\d* *[|│]|[>$] |[-+] |(?:Expected|Received|expected|actual|got)\b.*:|Failure\/Error:)/;
const PASSED =
  /^(?:[✔✓√]|(?:PASS(?:ED)?|ok|OK)\b|--- (?:PASS|SKIP))|^\S+ [.sx]+(?: +\[ *\d+%\])?$|\s(?:PASSED|SKIPPED|XFAIL|ok)(?: +\[ *\d+%\])?$/;
const ASIDE = /^(?:Subtest:|▶|std(?:out|err) \|)|\w+Warning: |:\d+: warning: |(?:^|[ (])node:[\w/]+:\d+/;
/** `go test -v` prints what a passing test logs just as it prints a failure. */
const PASSING_GO_TEST = /^=== RUN .*\n(?:[ \t].*\n|=== .*\n){1,200}?--- (?:PASS|SKIP)/gm;

const PATH = /((?:[\p{L}\p{N}_.@+/-]|%[\dA-F]{2})+)(:\d+|", line \d+|: (?:line )?\d+:|\(\d+,\d+\)| line \d+)?/gu;
const INSTALLED =
  /(?:^|\/)(?:node_modules|site-packages|dist-packages|gems|vendor|pkg\/mod|lib\/(?:python[\d.]+|ruby))\//;
const TEST_FILE = /[._-](?:test|spec)\.\w+$|(?:^|\/)(?:test_[^/]*\.py$|__tests__\/)/;

export interface TestLog {
  /** Trimmed, without blank ones, and without the marks that TAP and pytest put before an error. */
  readonly lines: readonly string[];
  /** The lines that report a pass. They are not in `lines`. */
  readonly passes: readonly string[];
}

export interface Mention {
  /** One of the known files, or else as it is written. */
  readonly file: string;
  readonly hasLine: boolean;
}

export const isTestName = (file: string): boolean => TEST_FILE.test(file);

export function readTestLog(log: string | Uint8Array, root?: string): TestLog {
  const text = stripVTControlCharacters(typeof log === "string" ? log : Buffer.from(log).toString());
  const prefixes = root === undefined || root === "/" ? [] : [`file://${encodeURI(root)}/`, `${root}/`];
  const all = prefixes
    .reduce((rest, prefix) => rest.replaceAll(prefix, "./"), text.replaceAll(/\r\n?/g, "\n"))
    .replaceAll(PASSING_GO_TEST, "--- PASS")
    .split("\n")
    .map((line) =>
      line
        .slice(0, MAX_LINE_CHARS)
        .replace(/^\s*(?:#(?: |$)|E {2,}|Exception during run:)/, "")
        .trim(),
    );
  return {
    lines: all.filter((line) => line !== "" && ![QUOTED, PASSED, ASIDE].some((pattern) => pattern.test(line))),
    passes: all.filter((line) => PASSED.test(line)),
  };
}

/** A runner prints a path from the root, from a folder of its own, or whole. */
function knownAs(written: string, known: readonly string[], hasLine: boolean): string | undefined {
  const path = written.replace(/^(?:\.{1,2}\/)+/, "");
  if (known.includes(path)) return path;
  const [longest] = known.filter((file) => path.endsWith(`/${file}`)).toSorted((a, b) => b.length - a.length);
  if (path.startsWith("/")) return longest;
  const fits = known.filter((file) => file.endsWith(`/${path}`));
  return fits.length === 1 && (hasLine || path.includes("/")) ? fits[0] : undefined;
}

/** The project's files that a line names, in order. */
export function mentionsIn(line: string, known: readonly string[]): Mention[] {
  // A known name with a space or a bracket in it is made one word, as a URL would have it.
  const escapeOf = (mark: string) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  const escaped = known.reduce(
    (text, file) =>
      text.includes(file) ? text.replaceAll(file, () => file.replaceAll(/[ ()[\]$,&']/g, escapeOf)) : text,
    line.includes("%") ? unescape(line) : line,
  );
  return [...escaped.matchAll(PATH)].flatMap(([, word = "", place]) => {
    const written = unescape(word).replaceAll(/^@(?=\.?\/)|\.+$/g, "");
    const hasLine = place !== undefined;
    const file = knownAs(written, known, hasLine);
    const isFile = file !== undefined || /\.[a-z]{1,6}$/.test(written);
    return isFile && !INSTALLED.test(written) ? { file: file ?? written.replace(/^\.\//, ""), hasLine } : [];
  });
}
