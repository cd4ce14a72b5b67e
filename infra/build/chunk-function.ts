/** esbuild splits only ES modules. This makes each chunk a function that `chunks.ts` can load, with compiled code. */
import { transform } from "esbuild";

const CHUNK_IMPORT = /^import \{([\s\w$,]*)\} from ("\.\/chunk-\w+\.js");$/gm;
const EXPORTS = /^export \{([\s\w$,]*)\};\n$(?![^])/m;

const pairsIn = (list: string) =>
  list
    .split(",")
    .map((item) => item.trim().split(" as "))
    .map(([name = "", alias = name]) => ({ name, alias }));

/**
 * Left to esbuild, every use of another chunk's export would go through two getters. So other chunks get a copy, and
 * exports become constants, which fails the build for one that changes.
 */
function withPlainLinks(text: string): string {
  const exported = pairsIn(EXPORTS.exec(text)?.[1] ?? "").filter(({ name }) => name !== "");
  const names = new Set(exported.map(({ name }) => name));
  return text
    .replaceAll(CHUNK_IMPORT, (_, list: string, chunk: string) => {
      const fields = pairsIn(list).map(({ name, alias }) => `${name}: ${alias}`);
      return `const { ${fields.join(", ")} } = require(${chunk});`;
    })
    .replaceAll(/^import ("\.\/chunk-\w+\.js");$/gm, "require($1);")
    .replaceAll(/^var ([\w$]+)/gm, (declared, name: string) => (names.has(name) ? `const ${name}` : declared))
    .replace(EXPORTS, () => {
      const fields = exported.map(({ name, alias }) => `${alias}: ${name}`);
      return `module.exports = { __esModule: true, ${fields.join(", ")} };\n`;
    });
}

export async function asFunction(chunk: string): Promise<string> {
  const { code } = await transform(withPlainLinks(chunk), {
    format: "cjs",
    target: "node20",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__programUrl" },
    logLevel: "silent",
    logOverride: { "assign-to-constant": "error" },
  });
  return `(function (module, require, __programUrl) { "use strict";\n${code}})\n`;
}
