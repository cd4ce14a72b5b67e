/** The notices that the bundled packages require. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import * as Schema from "effect/Schema";

const Manifest = Schema.Struct({ name: Schema.String, version: Schema.String, license: Schema.String });
const readManifest = Schema.decodeUnknownSync(Schema.fromJsonString(Manifest));

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

const filesAt = (path: string): string[] =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];

function noticeOf(folder: string): { title: string; text: string } {
  const { name, version, license } = readManifest(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|notice|copying)/i.test(file))
    .toSorted()
    .flatMap((file) => filesAt(join(folder, file)))
    .map((path) => readFileSync(path, "utf8").trim());
  return { title: `${name} ${version} (${license})`, text: texts.join("\n\n") || `Licensed under ${license}.` };
}

/** Packages with the same text share one copy of it. */
export function licences(root: string, inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input)?.[0] ?? []));
  const notices = [...folders].toSorted().map((folder) => noticeOf(join(root, folder)));
  const sections = [...Map.groupBy(notices, ({ text }) => text)].map(
    ([text, sharing]) => `${sharing.map(({ title }) => title).join("\n")}\n\n${text}\n`,
  );
  return ["Outturn bundles the packages below.\n", ...sections].join(`\n${"=".repeat(80)}\n\n`);
}
