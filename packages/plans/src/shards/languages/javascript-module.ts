/** What one JavaScript or TypeScript file imports and exports. */
import { createRequire, isBuiltin } from "node:module";
import type * as Parser from "oxc-parser";

export interface Import {
  readonly specifier: string;
  /** Empty where the whole module is taken. */
  readonly names: readonly string[];
}

export interface JavaScriptModule {
  readonly imports: readonly Import[];
  /** The names that it defines itself. */
  readonly exported: readonly string[];
  /** Each `export { name as as } from specifier`. An `export *` has no `as`. */
  readonly passedOn: readonly { readonly specifier: string; readonly name: string; readonly as: string | undefined }[];
}

/** A native module, which a ticket in another language does not need. */
const load: (name: "oxc-parser") => typeof Parser = createRequire(import.meta.url);

const LOADERS = /^(?:require|resolve|requireActual|importActual)$/;

function literalOf(node: Parser.Node | null | undefined): string[] {
  if (node?.type === "TemplateLiteral" && node.quasis.length === 1) return node.quasis.map(({ value }) => value.raw);
  return node?.type === "Literal" && typeof node.value === "string" ? [node.value] : [];
}

function importsIn(program: Parser.Program): Import[] {
  const found: Import[] = [];
  const add = (source: Parser.Node | null | undefined, names: readonly string[] = []): void => {
    for (const written of literalOf(source)) found.push({ specifier: written.replace(/\?.*/, ""), names });
  };
  const { Visitor } = load("oxc-parser");
  new Visitor({
    ImportDeclaration({ source, specifiers }) {
      const names = specifiers.flatMap((each) =>
        each.type === "ImportSpecifier" && each.imported.type === "Identifier" ? each.imported.name : [],
      );
      add(source, names.length === specifiers.length ? names : []);
    },
    ImportExpression: ({ source }) => add(source),
    ExportAllDeclaration: ({ source }) => add(source),
    ExportNamedDeclaration: ({ source }) => add(source),
    TSExternalModuleReference: ({ expression }) => add(expression),
    CallExpression({ callee, arguments: [first] }) {
      const called = callee.type === "MemberExpression" ? callee.property : callee;
      if (called.type === "Identifier" && LOADERS.test(called.name)) add(first);
    },
  }).visit(program);
  return found.filter(({ specifier }) => !isBuiltin(specifier));
}

export function parseModule(path: string, text: string): JavaScriptModule {
  const { program, module } = load("oxc-parser").parseSync(path, text, /\.[cm]?js$/i.test(path) ? { lang: "jsx" } : {});
  const entries = module.staticExports.flatMap((statement) => statement.entries);
  return {
    imports: importsIn(program),
    exported: entries.flatMap(({ moduleRequest, exportName }) => (moduleRequest ? [] : (exportName.name ?? []))),
    passedOn: entries.flatMap(({ moduleRequest, importName, exportName }) =>
      moduleRequest
        ? { specifier: moduleRequest.value, name: importName.name ?? "*", as: exportName.name ?? undefined }
        : [],
    ),
  };
}
