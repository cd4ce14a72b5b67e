import { posix } from "node:path";
import { type Checkout, foldersAbove, type ImportReader } from "../checkout.ts";
import { endingWith, nearestTo } from "../names.ts";

const NOT_CODE = /("""|''')[^]*?\1|(["'])(?:\\.|(?!\2)[^\\\n])*\2|#.*/g;
const IMPORT = /(?:^|[;:])[ \t]*import[ \t]+([^\n;]+)/gm;
const FROM = /(?:^|[;:])[ \t]*from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^)]*\)|[^\n;]+)/gm;
const BY_STRING = /\b(?:import_module|importorskip|run_module)\(\s*["']([\w.]+)["']/g;

const namesIn = (list: string): string[] => list.split(",").flatMap((entry) => /[\w.]+|\*/.exec(entry)?.[0] ?? []);

/** For each import, the modules that it may mean: `from a import b` is the module a.b, or else a name in a. */
function importsIn(text: string): string[][] {
  const code = text.replaceAll(NOT_CODE, "").replaceAll("\\\n", " ");
  return [
    ...code.matchAll(IMPORT).flatMap(([, list = ""]) => namesIn(list).map((name) => [name])),
    ...code
      .matchAll(FROM)
      .flatMap(([, from = "", list = ""]) => namesIn(list).map((name) => [`${from.replace(/\b$/, ".")}${name}`, from])),
    ...text.matchAll(BY_STRING).map(([, name = ""]) => [name]),
  ];
}

export function pythonImports({ files, has, textOf }: Checkout): ImportReader {
  function resolve(importer: string, module: string): string[] {
    const name = module.replace(/^\.+/, "");
    const dots = module.length - name.length;
    const path = name.replaceAll(".", "/");
    const spellings = [...(path === "" ? [] : [`${path}.py`]), posix.join(path, "__init__.py")];
    const above = foldersAbove(importer);
    const roots = dots > 0 ? above.slice(dots - 1, dots) : above.flatMap((folder) => [folder, `${folder}/src`]);
    const found = roots.flatMap((root) => spellings.map((spelling) => posix.join(root, spelling))).find(has);
    if (found !== undefined || dots > 0) return found === undefined ? [] : [found];
    // Any folder may be on the path, but not one that is a package itself: `import json` is not shop/json.py.
    const fits = spellings.flatMap((spelling) =>
      endingWith(files, spelling).filter((file) => !has(`${file.slice(0, -spelling.length)}__init__.py`)),
    );
    return nearestTo(importer, fits);
  }
  return (path) =>
    importsIn(textOf(path)).flatMap(
      (modules) => modules.map((module) => resolve(path, module)).find(({ length }) => length > 0) ?? [],
    );
}
