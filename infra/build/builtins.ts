/**
 * Loads Node's own modules as cheaply as possible. An ES import reads all of a module's lazy exports, so that `node:fs`
 * loads streams and `node:http` loads undici. `require` does not.
 */
import { relative } from "node:path";
import type { Plugin } from "esbuild";

/** Bundled CommonJS and the shims below need it in an ES module. */
export const REQUIRE =
  'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);';

/** Plain collections of functions, which nobody calls, extends or assigns to, can wait for their first use. */
const DEFERRED = /^node:(?:child_process|crypto|fs|fs\/promises|http|net|os|path|util|worker_threads|zlib)$/;

/** esbuild copies a module's own properties on import and keeps its prototype, so the proxy goes there. */
const shimFor = (name: string): string =>
  DEFERRED.test(name)
    ? `let loaded;
       const get = (_, key) => (key === "__esModule" ? false : (loaded ??= require("${name}"))[key]);
       module.exports = Object.create(new Proxy({}, { get }));`
    : `module.exports = require("${name}");`;

/** Each importer gets its own shim, since a shared one would be one more chunk. esbuild reads its format from `.cjs`. */
export const cheapBuiltins = (root: string): Plugin => ({
  name: "cheap-builtins",
  setup(plugin) {
    plugin.onResolve({ filter: /^node:/ }, ({ path, kind, importer }) =>
      kind === "import-statement"
        ? { path: `${path} ${relative(root, importer)}.cjs`, namespace: "builtin" }
        : undefined,
    );
    plugin.onLoad({ filter: /^/, namespace: "builtin" }, ({ path }) => ({
      contents: shimFor(path.replace(/ .*/, "")),
    }));
  },
});
