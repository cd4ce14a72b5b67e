import { parseSync, Visitor, type Node } from "oxc-parser";
import { importFault } from "./rules.ts";

/** Every module that the text names: static, dynamic, re-exported, required, or for a type alone. */
function specifiersIn(path: string, text: string): { specifier: string; offset: number }[] {
  const found: { specifier: string; offset: number }[] = [];
  const note = (node: Node | null | undefined) => {
    const value =
      node?.type === "TemplateLiteral" ? node.quasis[0]?.value.cooked : node?.type === "Literal" && node.value;
    if (node && typeof value === "string") found.push({ specifier: value, offset: node.start });
  };
  new Visitor({
    ImportDeclaration: ({ source }) => note(source),
    ImportExpression: ({ source }) => note(source),
    ExportAllDeclaration: ({ source }) => note(source),
    ExportNamedDeclaration: ({ source }) => note(source),
    TSImportType: ({ source }) => note(source),
    CallExpression: (call) => {
      if (call.callee.type === "Identifier" && call.callee.name === "require") note(call.arguments[0]);
    },
  }).visit(parseSync(path, text).program);
  return found;
}

/** One line for each import of a source file that goes the wrong way. */
export const violationsIn = (path: string, text: string, units: readonly string[]): string[] =>
  specifiersIn(path, text).flatMap(({ specifier, offset }) => {
    const fault = importFault(path, specifier, units);
    const line = text.slice(0, offset).split("\n").length;
    return fault === undefined ? [] : [`${path}:${line} imports ${specifier}, but ${fault}.`];
  });
