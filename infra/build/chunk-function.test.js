import { runInThisContext } from "node:vm";
import { expect, it } from "vitest";
import { asFunction } from "./chunk-function.ts";

it("links a chunk to others and to Node's modules, and leaves its strings alone", async () => {
  const text = 'import {\n  a as one,\n  b\n} from "./chunk-AB12.js";\nimport { sep } from "path";\n';
  const body =
    'var made = [one, b, sep, import.meta.url, `\nimport test from "node:test";`];\nexport {\n  made as all\n};\n';
  const chunk = {};
  const others = { "./chunk-AB12.js": { a: 1, b: 2 }, path: { sep: "/" } };
  runInThisContext(await asFunction(text + body))(chunk, (name) => others[name], "file:///outturn.js");
  expect(chunk.exports.all).toEqual([1, 2, "/", "file:///outturn.js", '\nimport test from "node:test";']);
});

it("refuses an export that changes, which other chunks would not see", async () => {
  const counter = "var count = 0;\nfunction add() {\n  count++;\n}\nexport {\n  add,\n  count\n};\n";
  await expect(asFunction(counter)).rejects.toThrow("constant");
});
