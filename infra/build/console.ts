/** Bundles the console into one script and one style sheet, which the gateway serves. */
import { basename } from "node:path";
import { build } from "esbuild";
import type { Bundle } from "./bundle.ts";

const SOURCE = "packages/console/src";

export async function bundleConsole(root: string): Promise<Bundle> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [
      { in: `${SOURCE}/main.tsx`, out: "console" },
      { in: `${SOURCE}/styles/console.css`, out: "console" },
      { in: `${SOURCE}/icon.svg`, out: "icon" },
      { in: `${SOURCE}/index.html`, out: "index" },
    ],
    loader: { ".html": "copy", ".svg": "copy" },
    outdir: "dist/console",
    bundle: true,
    minify: true,
    format: "esm",
    legalComments: "none",
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  return {
    files: new Map(outputFiles.map(({ path, text }) => [`console/${basename(path)}`, text])),
    inputs: Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)),
  };
}
