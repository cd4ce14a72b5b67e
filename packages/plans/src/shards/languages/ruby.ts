import { posix } from "node:path";
import { type Checkout, foldersAbove, type ImportReader } from "../checkout.ts";
import { endingWith, nearestTo, snakeCase } from "../names.ts";

const COMMENT = /^=begin[^]*?^=end|(?<!\S)#(?!\{).*/gm;
const STRING = /(["'])(?:\\.|(?!\1)[^\\\n])*\1/g;
const REQUIRE = /\b(require_relative|require|load|autoload[ (]+:\w+,)[ (]*(?:File\.expand_path\()?["']([^"'\n]+)["']/g;
const CONSTANT = /\b(?<!\b(?:module|class) +[\w:]*)[A-Z]\w*(?:::[A-Z]\w*)*/g;
const LOAD_PATH = ["lib", "spec", "test", "."];

export function rubyImports({ files, has, textOf }: Checkout): ImportReader {
  function required(importer: string, call: string, name: string): string[] {
    const file = `${name.replace(/\.rb$/, "")}.rb`;
    if (call === "require_relative") return [posix.join(posix.dirname(importer), file)].filter(has);
    const roots = foldersAbove(importer).flatMap((folder) => LOAD_PATH.map((entry) => posix.join(folder, entry)));
    const found = roots.map((root) => posix.join(root, file)).find(has);
    return found === undefined ? nearestTo(importer, endingWith(files, file)) : [found];
  }

  /** Autoloading needs no require: Billing::LineItem is in billing/line_item.rb, or a file of that last name. */
  function defining(importer: string, constant: string): string[] {
    const parts = constant.split("::").map(snakeCase);
    const endings = parts.flatMap((_, dropped) => {
      const outer = parts.slice(0, parts.length - dropped);
      return [outer.join("/"), outer.at(-1)];
    });
    const fits = endings.map((ending) => endingWith(files, `${ending}.rb`));
    return nearestTo(importer, fits.find(({ length }) => length > 0) ?? []);
  }

  return (path) => {
    const code = textOf(path).replaceAll(COMMENT, "");
    const constants = new Set(code.replaceAll(STRING, "").match(CONSTANT));
    return [
      ...code.matchAll(REQUIRE).flatMap(([, call = "", name = ""]) => required(path, call, name)),
      ...[...constants].flatMap((constant) => defining(path, constant)),
    ];
  };
}
