/** Go imports a whole folder, and a file sees its own folder without importing it. So the names in use pick the files. */
import { posix } from "node:path";
import { type Checkout, foldersAbove, type ImportReader } from "../checkout.ts";
import { snakeCase, stemOf } from "../names.ts";

const NOT_CODE = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|`[^`]*`|\/\/.*|\/\*[^]*?\*\//g;
const IMPORTS = /^import\s*(?:\([^)]*\)|.*)/gm;
const DECLARED = /^(?:func|type|var|const) +(\w+)|^(?:type|var|const) *\(([^]*?)^\)/gm;

const codeOf = (text: string): string => text.replaceAll(NOT_CODE, " ");

const declaredIn = (text: string): string[] =>
  [...codeOf(text).matchAll(DECLARED)].flatMap(([, name, group = ""]) => name ?? group.match(/(?<=^\t)\w+/gm) ?? []);

export function goImports({ files, has, textOf }: Checkout): ImportReader {
  const sources = files.filter((file) => file.endsWith(".go"));

  function importedFolders(path: string, text: string): string[] {
    const top = foldersAbove(path).find((folder) => has(posix.join(folder, "go.mod"))) ?? ".";
    const module = /^module\s+"?([^\s"]+)/m.exec(textOf(posix.join(top, "go.mod")))?.[1];
    const packages =
      text
        .match(IMPORTS)
        ?.join("\n")
        .match(/(?<=")[^"\s]+(?=")/g) ?? [];
    return packages.flatMap((name) =>
      `${name}/`.startsWith(`${module}/`)
        ? posix.join(top, `.${name.slice(module?.length)}`)
        : sources.map((file) => posix.dirname(file)).filter((folder) => !module && name.endsWith(`/${folder}`)),
    );
  }

  return (path) => {
    const text = textOf(path);
    const names = new Set(
      codeOf(text)
        .replace(/^package .*/m, "")
        .replaceAll(/\b\w+\./g, " ")
        .match(/\w+/g),
    );
    const stems = new Set(
      [...names].filter((name) => /^[A-Z]/.test(name)).map((name) => stemOf(name.replace(/^New/, ""))),
    );
    const isUsed = (file: string) =>
      stems.has(snakeCase(posix.basename(file, ".go"))) || declaredIn(textOf(file)).some((name) => names.has(name));
    const own = posix.dirname(path);
    return [...new Set([own, ...importedFolders(path, text)])].flatMap((folder) => {
      const inFolder = sources.filter((file) => posix.dirname(file) === folder && file !== path);
      const used = inFolder.filter(isUsed);
      const isTestOfOne = path.endsWith("_test.go") && inFolder.some((file) => stemOf(file) === stemOf(path));
      return used.length > 0 || isTestOfOne ? used : inFolder;
    });
  };
}
