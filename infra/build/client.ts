/** `outturn/client`: one module that runs wherever `fetch` does, with declarations that import nothing. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { isolatedDeclarationSync } from "oxc-transform";
import { apiTypes } from "./api-types.ts";
import type { Bundle } from "./bundle.ts";

const SOURCES = "packages/client/src";
const OWN_IMPORT = /^(?:import|export) .* from "\.\/.*";\n/gm;

/** The files that declare what users see. They become one, so their imports of each other are dropped. */
const PUBLIC = ["client.ts", "outturn-error.ts"];

function declarationsOf(path: string): string {
  const { code, errors } = isolatedDeclarationSync(path, readFileSync(path, "utf8"));
  if (errors[0]) throw new Error(`${path}: ${errors[0].message}`);
  return code.replaceAll(OWN_IMPORT, "");
}

export async function bundleClient(root: string): Promise<Bundle> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [`${SOURCES}/client.ts`],
    bundle: true,
    format: "esm",
    platform: "neutral",
    target: "es2022",
    legalComments: "none",
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  const declarations = [...PUBLIC.map((name) => declarationsOf(join(root, SOURCES, name))), apiTypes()];
  return {
    files: new Map([
      ["client.js", outputFiles.map(({ text }) => text).join("")],
      ["client.d.ts", declarations.join("\n")],
    ]),
    inputs: Object.keys(metafile.inputs),
  };
}
