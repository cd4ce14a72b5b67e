/** Tells from names, sizes and times alone whether the install or the build is out of date. */
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const STATE = join(ROOT, ".setup");

/** @typedef {{ lockPath: string, isFresh: () => boolean, record: () => void }} Stamp */

/** The workspace's packages and services, as paths from the root. */
export const units = () =>
  ["packages", "services"]
    .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => `${group}/${name}`))
    .filter((unit) => existsSync(join(ROOT, unit, "package.json")));

/**
 * The files under a folder that are neither tests nor installed, as paths from the root.
 *
 * @param {string} folder
 * @returns {string[]}
 */
export const sourcesIn = (folder) =>
  readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter(({ name }) => !/^node_modules$|^\.|\.(?:test|fixture)\./.test(name))
    .flatMap((entry) => (entry.isDirectory() ? sourcesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`));

/** @param {readonly string[]} paths */
const describe = (paths) =>
  paths
    .map((path) => {
      const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
      return `${path} ${stats?.size} ${stats?.mtimeMs}\n`;
    })
    .join("");

/**
 * The inputs are described before the work starts, so that a file edited during it counts as changed.
 *
 * @param {string} name
 * @param {readonly string[]} inputs
 * @param {readonly string[]} outputs
 * @returns {Stamp}
 */
function stamp(name, inputs, outputs) {
  const path = join(STATE, name);
  const before = `${process.platform} ${process.arch}\n${describe(inputs)}`;
  return {
    lockPath: `${path}.lock`,
    isFresh: () => existsSync(path) && readFileSync(path, "utf8") === before + describe(outputs),
    record: () => writeFileSync(path, before + describe(outputs)),
  };
}

const MANIFESTS = ["package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml"];

export function installStamp() {
  const manifests = [...units(), "infra", "test"].map((unit) => `${unit}/package.json`);
  return stamp("install", [...MANIFESTS, ...manifests], ["node_modules/.modules.yaml"]);
}

export function buildStamp() {
  const sources = [...units(), "infra/build"].flatMap((folder) => sourcesIn(folder));
  return stamp("build", [...MANIFESTS, "tsconfig.json", ...sources], ["dist/build-id", "dist/outturn.js"]);
}
