/** Bundles the programs into flat ES modules, so that any chunk finds an entry at `./NAME.js`. */
import { basename } from "node:path";
import { build } from "esbuild";
import { cheapBuiltins, REQUIRE } from "./builtins.ts";

const ENTRIES = {
  outturn: "services/cli/src/launcher.ts",
  host: "services/cli/src/host/launch.ts",
  "reader-thread": "services/collector/src/reader-thread.ts",
  "demo-agent": "services/cli/src/commands/demo/agent.ts",
  guard: "packages/workspace/src/processes/guard.ts",
};

export interface Bundle {
  /** Text by file name. Chunks come before the entries that import them. */
  readonly files: ReadonlyMap<string, string>;
  /** The files that gave code to it, as paths from the root. */
  readonly inputs: readonly string[];
}

export async function bundle(root: string): Promise<Bundle> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: ENTRIES,
    outdir: "dist",
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: ["better-sqlite3"],
    banner: { js: REQUIRE },
    plugins: [cheapBuiltins(root)],
    legalComments: "none",
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  const isEntry = (path: string) => Number(basename(path, ".js") in ENTRIES);
  const ordered = outputFiles.toSorted((a, b) => isEntry(a.path) - isEntry(b.path));
  return {
    files: new Map(ordered.map(({ path, text }) => [basename(path), text])),
    inputs: Object.values(metafile.outputs)
      .flatMap(({ inputs }) => Object.keys(inputs))
      .filter((input) => !input.startsWith("builtin:")),
  };
}
