/** Checks the direction of every import in source. Tests and fixtures may reach further. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, sourcesIn, units } from "../setup/stamps.js";
import { violationsIn } from "./violations.ts";

const all = units();
const paths = all.flatMap((unit) => sourcesIn(unit)).filter((path) => /\.[cm]?[jt]sx?$/.test(path));
const violations = paths.flatMap((path) => violationsIn(path, readFileSync(join(ROOT, path), "utf8"), all));

if (violations.length > 0) {
  console.error(violations.join("\n"));
  process.exitCode = 1;
} else console.log(`The imports of ${paths.length} files go the right way.`);
