/** Which of a ticket's files each test uses. Only files that imports lead to are read, and only so many of them. */
import { type ImportReader, openCheckout } from "./checkout.ts";
import type { Graph } from "./clusters.ts";
import { goImports } from "./languages/go.ts";
import { JAVASCRIPT, javaScriptImports } from "./languages/javascript.ts";
import { pythonImports } from "./languages/python.ts";
import { rubyImports } from "./languages/ruby.ts";
import { namedInText, namesakesOf } from "./names.ts";

/** In one search, the nearest first. So the time does not grow with the repository. */
const MAX_OTHER_FILES = 100;

export function importGraph(root: string, files: readonly string[], isReserved: (path: string) => boolean): Graph {
  const checkout = openCheckout(root, files);
  const readers: readonly (readonly [RegExp, ImportReader])[] = [
    [JAVASCRIPT, javaScriptImports(checkout)],
    [/\.pyi?$/, pythonImports(checkout)],
    [/\.(?:rb|rake)$/, rubyImports(checkout)],
    [/\.go$/, goImports(checkout)],
  ];
  const known = new Map<string, string[]>();
  function importsOf(path: string): string[] {
    const read = readers.find(([extension]) => extension.test(path))?.[1];
    const imports = known.get(path) ?? read?.(path) ?? [];
    known.set(path, imports);
    return imports;
  }
  const inTicket = new Set(files);
  const freeAmong = (paths: ReadonlySet<string>) => files.filter((file) => paths.has(file) && !isReserved(file));

  /** A reserved file is an entry point that imports everything, so no search goes through one. */
  function reachedFrom(starts: readonly string[]): string[] {
    const seen = new Set(starts);
    let others = 0;
    for (const path of seen) {
      if (isReserved(path) || (!inTicket.has(path) && ++others > MAX_OTHER_FILES)) continue;
      for (const imported of importsOf(path)) seen.add(imported);
    }
    return freeAmong(seen);
  }

  function usedBy(test: string): string[] {
    const used = [...importsOf(test), ...namedInText(test, checkout)];
    return freeAmong(new Set([...used, ...namesakesOf(test, files, used)]));
  }
  return { usedBy, reachedFrom };
}
