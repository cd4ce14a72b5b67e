/** Generates `schemas/` from the contracts. With `--check` it only says whether the folder has drifted. */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../setup/stamps.js";
import { schemaFiles } from "./documents.ts";

const folder = join(ROOT, "schemas");
mkdirSync(folder, { recursive: true });

const wanted = schemaFiles();
const onDisk = (name: string) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : undefined);
const names = new Set([...wanted.keys(), ...readdirSync(folder).filter((name) => name.endsWith(".json"))]);
const drifted = [...names].filter((name) => onDisk(name) !== wanted.get(name));

if (drifted.length === 0) console.log(`The ${wanted.size} files in schemas/ match the contracts.`);
else if (process.argv.includes("--check")) {
  console.error(`schemas/ differs from the contracts in ${drifted.join(", ")}; run \`npm run schemas\`.`);
  process.exitCode = 1;
} else {
  for (const name of drifted) {
    const text = wanted.get(name);
    if (text === undefined) rmSync(join(folder, name));
    else writeFileSync(join(folder, name), text);
  }
  console.log(`Updated ${drifted.join(", ")}.`);
}
