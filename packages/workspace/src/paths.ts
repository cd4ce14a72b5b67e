import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";

/** A path with its links followed as far as it exists, so that two names of one folder compare equal. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync.native(absolute);
  } catch {
    return join(realPath(dirname(absolute)), basename(absolute));
  }
}

export const isWithin = (path: string, folder: string): boolean => path === folder || path.startsWith(folder + sep);

/** A file's text, or nothing where it is gone or is not ours to read. */
export function textOf(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
}

/** The names in a folder, or nothing where there is no such folder. */
export function namesIn(folder: string): string[] | undefined {
  try {
    return readdirSync(folder);
  } catch {
    return undefined;
  }
}
