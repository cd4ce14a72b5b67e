/** Resolves the imports of JavaScript and TypeScript. */
import { createRequire } from "node:module";
import { join, posix, relative, sep } from "node:path";
import type * as Resolver from "oxc-resolver";
import type { Checkout, ImportReader } from "../checkout.ts";
import { endingWith, nearestTo } from "../names.ts";
import { type Import, type JavaScriptModule, parseModule } from "./javascript-module.ts";

/** A native module, which a ticket in another language does not need. */
const load: (name: "oxc-resolver") => typeof Resolver = createRequire(import.meta.url);

/** Index files in a row. */
const MAX_HOPS = 3;
const MAX_STAR_EXPORTS = 100;

export const JAVASCRIPT = /\.[cm]?[jt]sx?$/i;
const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".json", ".vue", ".svelte"];
/** TypeScript imports a file by the name that it will have once it is compiled. */
const EXTENSION_ALIAS: Record<string, string[]> = {
  ".js": [".js", ".ts", ".tsx", ".jsx"],
  ".jsx": [".jsx", ".tsx"],
  ".mjs": [".mjs", ".mts"],
  ".cjs": [".cjs", ".cts"],
};

/** The files that a specifier could mean, in the resolver's order. */
function spellingsOf(path: string): string[] {
  const extension = posix.extname(path);
  const stem = path.slice(0, path.length - extension.length);
  return [
    ...(EXTENSION_ALIAS[extension] ?? [extension]).map((alias) => stem + alias),
    ...[path, posix.join(path, "index")].flatMap((bare) => EXTENSIONS.map((added) => bare + added)),
  ];
}

/** The resolver knows only files that exist. An alias to a new one, such as `@/cart/total`, is matched by its end. */
function plannedFile(importer: string, specifier: string, files: readonly string[]): string[] {
  if (specifier.startsWith(".")) {
    const spellings = spellingsOf(posix.join(posix.dirname(importer), specifier));
    return spellings.filter((path) => files.includes(path)).slice(0, 1);
  }
  const parts = specifier.replace(/^[@#~$]\/?/, "").split("/");
  const endings = [parts, parts.slice(1), parts.slice(2)].filter(({ length }) => length > 0);
  const fits = endings.map((ending) => spellingsOf(ending.join("/")).flatMap((path) => endingWith(files, path)));
  return nearestTo(importer, fits.find(({ length }) => length > 0) ?? []);
}

function newResolvers(): Resolver.ResolverFactory[] {
  const options = {
    extensions: EXTENSIONS,
    extensionAlias: EXTENSION_ALIAS,
    conditionNames: ["node", "import", "require"],
  };
  const { ResolverFactory } = load("oxc-resolver");
  // A tsconfig that extends a package fails every look-up until the project's dependencies are installed.
  return [new ResolverFactory({ ...options, tsconfig: "auto" }), new ResolverFactory(options)];
}

export function javaScriptImports({ root, files, textOf }: Checkout): ImportReader {
  let resolvers: Resolver.ResolverFactory[] | undefined;
  function resolve(importer: string, specifier: string): string[] {
    resolvers ??= newResolvers();
    const answers = resolvers.values().map((resolver) => resolver.resolveFileSync(join(root, importer), specifier));
    const found = answers.find(({ path }) => path !== undefined)?.path;
    if (found === undefined) return plannedFile(importer, specifier, files);
    const parts = relative(root, found).split(sep);
    return parts[0] === ".." || parts.includes("node_modules") ? [] : [parts.join("/")];
  }

  const modules = new Map<string, JavaScriptModule>();
  function moduleAt(path: string): JavaScriptModule {
    const module = modules.get(path) ?? parseModule(path, JAVASCRIPT.test(path) ? textOf(path) : "");
    modules.set(path, module);
    return module;
  }

  /** The file that defines a name which `path` exports. */
  function originOf(name: string, path: string, hopsLeft: number): string[] {
    const { exported, passedOn } = moduleAt(path);
    if (exported.includes(name)) return [path];
    if (hopsLeft === 0) return [];
    const named = passedOn.find((entry) => entry.as === name);
    if (named) {
      const sources = resolve(path, named.specifier);
      return sources.map((source) => originOf(named.name, source, hopsLeft - 1)[0] ?? source);
    }
    const sources = passedOn.flatMap((entry) => (entry.as === undefined ? resolve(path, entry.specifier) : []));
    return sources.slice(0, MAX_STAR_EXPORTS).flatMap((source) => originOf(name, source, hopsLeft - 1));
  }

  /** An index file stands for the files behind the names that are taken from it, where all of them can be found. */
  function filesOf(importer: string, { specifier, names }: Import): string[] {
    return resolve(importer, specifier).flatMap((path) => {
      const origins = names.map((name) => originOf(name, path, MAX_HOPS));
      const isSeenThrough = names.length > 0 && origins.every(({ length }) => length > 0) && !files.includes(path);
      return [...(isSeenThrough ? [] : [path]), ...origins.flat()];
    });
  }
  return (path) => moduleAt(path).imports.flatMap((entry) => filesOf(path, entry));
}
