/** The files that a test names without importing them: by a path in its text, or by its own name. */
import { posix } from "node:path";
import type { Checkout } from "./checkout.ts";

const PATH = /[\p{L}\p{N}_.@$+/-]+/gu;
const STANDS_FOR_FOLDER = /^(?:index|__init__|mod|main)$/;

export const snakeCase = (name: string): string =>
  name
    .replaceAll(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_")
    .replaceAll("-", "_")
    .toLowerCase();

/** `line_item`, for LineItem.java, line-item.test.ts, test_line_item.py, line_item_spec.rb and line-item/index.js. */
export function stemOf(path: string): string {
  const stem = snakeCase(/[^.]+/.exec(posix.basename(path))?.[0] ?? "").replaceAll(/^test_|_(?:tests?|spec)$/g, "");
  const folder = posix.dirname(path);
  return STANDS_FOR_FOLDER.test(stem) && folder.includes("/") ? stemOf(folder) : stem;
}

/** Those that have the most folder names in common with `path`. */
export function nearestTo(path: string, candidates: readonly string[]): string[] {
  const foldersOf = (file: string) => new Set(file.split("/").slice(0, -1));
  const shared = (file: string) => foldersOf(file).intersection(foldersOf(path)).size;
  const most = Math.max(...candidates.map(shared));
  return candidates.filter((file) => shared(file) === most);
}

export const endingWith = (files: readonly string[], ending: string): string[] =>
  files.filter((file) => `/${file}`.endsWith(`/${ending}`));

/** The ticket's files that a test is named after, unless it uses a file of that name already. */
export function namesakesOf(test: string, files: readonly string[], used: readonly string[]): string[] {
  const isNamesake = (file: string) => stemOf(file) === stemOf(test);
  return used.some(isNamesake) ? [] : nearestTo(test, files.filter(isNamesake));
}

/** A program that the test starts, or a file that it reads. The end of a path counts where it fits only one file. */
export function namedInText(test: string, { files, has, textOf }: Checkout): string[] {
  const words = new Set(textOf(test).match(PATH));
  return [...words].flatMap((word) => {
    const written = word.replace(/\.+$/, "");
    if (!/[./]/.test(written)) return [];
    const beside = posix.join(posix.dirname(test), written);
    if (written.startsWith(".") && has(beside)) return [beside];
    const ending = written.replace(/^(?:\.*\/)+/, "");
    const fits = files.includes(ending) ? [ending] : endingWith(files, ending);
    // `$ROOT/bin/report` names bin/report.
    return fits.length === 1 ? fits : files.filter((file) => ending.startsWith("$") && ending.endsWith(`/${file}`));
  });
}
