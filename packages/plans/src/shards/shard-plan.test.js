import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { planShards } from "./shard-plan.ts";

/** `tests` and `existing` are texts by path. A file of the ticket that is not in `existing` is still to be written. */
function plan({ tests, files, existing = {}, reserved = [] }) {
  const root = mkdtempSync(join(tmpdir(), "outturn-shards-"));
  try {
    for (const [path, text] of Object.entries({ ...tests, ...existing }).filter(([, text]) => text !== null)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    return planShards({ root, tests: Object.keys(tests), files, reserved });
  } finally {
    rmSync(root, { recursive: true });
  }
}

const importing = (...names) => names.map((name) => `import "./${name}.js";`).join("\n");

/** Each letter is a file, and each word a test that imports its letters. */
function layout(words, rest = {}) {
  const tests = Object.fromEntries(words.map((word, at) => [`t${at}.test.js`, importing(...word.split(""))]));
  const files = [...new Set(words.join(""))].map((letter) => `${letter}.js`);
  return plan({ tests, files, ...rest });
}

const owners = ({ shards }) => Object.fromEntries(shards.map(({ tests, files }) => [tests.join(" "), files.join(" ")]));

describe("clusters", () => {
  it("gives each test its files, and reserves the one that they share", () => {
    expect(layout(["as", "bs"])).toEqual({
      shards: [
        { id: "a", tests: ["t0.test.js"], files: ["a.js"] },
        { id: "b", tests: ["t1.test.js"], files: ["b.js"] },
      ],
      reserved: ["s.js"],
      wiringTests: [],
      fallback: false,
    });
  });

  it("keeps tests of the same files together", () => {
    expect(owners(layout(["a", "ab", "c", "c"]))).toEqual({
      "t0.test.js t1.test.js": "a.js b.js",
      "t2.test.js t3.test.js": "c.js",
    });
  });

  it("leaves a test of the whole, and what only it uses, to wiring", () => {
    const planned = layout(["a", "b", "abm"]);
    expect(owners(planned)).toEqual({ "t0.test.js": "a.js", "t1.test.js": "b.js" });
    expect(planned).toMatchObject({ reserved: ["m.js"], wiringTests: ["t2.test.js"] });
  });

  it.each([[["abc"]], [["abc", "abc"]], [["ab", "bc", "ca"]], [["abc", "b"]]])("has no split of %j", (words) => {
    expect(layout(words)).toEqual({
      shards: [{ id: "all", tests: words.map((_, at) => `t${at}.test.js`), files: ["a.js", "b.js", "c.js"] }],
      reserved: [],
      wiringTests: [],
      fallback: true,
    });
  });

  it("keeps what the config reserves from the one programmer too", () => {
    expect(layout(["ab"], { reserved: ["./b.js", "elsewhere.js"] })).toMatchObject({
      shards: [{ files: ["a.js"] }],
      reserved: ["b.js"],
    });
  });

  it("reserves by glob, by folder, and by a path that looks like a glob", () => {
    const files = ["a.js", "app/[id]/page.js", "db/seeds/x.js", "src/.all/index.js"];
    const reserved = ["**/index.{js,ts}", "db/", "app/[id]/page.js"];
    expect(plan({ tests: {}, files, reserved }).reserved).toEqual(files.slice(1));
  });

  it("follows imports to the files that no test uses itself, but not through a reserved file", () => {
    const planned = plan({
      tests: { "t0.test.js": importing("a", "main"), "t1.test.js": importing("helper") },
      files: ["README.md", "a.js", "b.js", "main.js", "own.js", "shared.js"],
      existing: {
        "a.js": importing("between", "shared", "b"),
        "between.js": importing("own"),
        "helper.js": importing("b", "main"),
        "main.js": importing("a", "b", "own"),
      },
      reserved: ["main.js"],
    });
    expect(owners(planned)).toEqual({ "t0.test.js": "a.js own.js shared.js", "t1.test.js": "b.js" });
    expect(planned.reserved).toEqual(["README.md", "main.js"]);
  });

  it("reserves a file that two clusters reach", () => {
    const existing = { "a.js": importing("s"), "b.js": importing("s") };
    expect(layout(["a", "b"], { files: ["a.js", "b.js", "s.js"], existing }).reserved).toEqual(["s.js"]);
  });

  it("places every file and test once, whatever their order", () => {
    const words = fc.array(fc.string({ unit: fc.constantFrom(..."abcdefg".split("")), maxLength: 4 }), {
      maxLength: 6,
    });
    const property = fc.property(words, (words) => {
      const files = [...new Set(words.join(""))].map((letter) => `${letter}.js`).toSorted();
      const tests = words.map((word, at) => [`t${at}.test.js`, importing(...word.split(""))]);
      const planned = plan({ tests: Object.fromEntries(tests), files });
      const { shards, reserved, wiringTests, fallback } = planned;
      expect([...shards.flatMap((shard) => shard.files), ...reserved].toSorted()).toEqual(files);
      expect([...shards.flatMap((shard) => shard.tests), ...wiringTests].toSorted()).toEqual(
        tests.map(([path]) => path),
      );
      expect(fallback || shards.every((shard) => shard.files.length > 0 && shard.tests.length > 0)).toBe(true);
      expect(plan({ tests: Object.fromEntries(tests.toReversed()), files: files.toReversed() })).toEqual(planned);
    });
    return fc.assert(property, { numRuns: 60 });
  });
});

/** The files that one test draws into its shard, beside a second shard and a file that nothing uses. */
function usedBy(test, text, files, existing = {}) {
  const { shards, fallback } = plan({
    tests: { [test]: text, "zz/other.test.sh": "" },
    files: [...files, "zz/other.sh", "unused/spare.js"],
    existing,
  });
  return fallback ? [] : shards.find(({ tests }) => tests.includes(test)).files;
}

describe("JavaScript and TypeScript", () => {
  const tsconfig = { "tsconfig.json": '{ /* c */ "compilerOptions": { "paths": { "@shop/*": ["./src/*"] } } }' };
  const forms = [
    ['import { a } from "../src/cart";', "src/cart.ts"],
    ['import type { A } from "../src/cart.js";', "src/cart.ts"],
    ['import "../src/cart"; const x = <a />;', "src/cart/index.tsx"],
    ['export * from "../src/cart.mjs";', "src/cart.mts"],
    ['const { a } = require("../src/cart");', "src/cart.cjs"],
    ["await import(`../src/cart`);", "src/cart.js"],
    ['import a = require("../src/cart");', "src/cart.ts"],
    ['import "@shop/cart/total";', "src/cart/total.ts"],
  ];

  it.each(forms)("resolves %s", (text, file) => {
    expect(usedBy("test/x.test.tsx", text, [file], { ...tsconfig, [file]: "" })).toEqual([file]);
  });

  it.each(forms)("resolves %s before the file is written", (text, file) => {
    expect(usedBy("test/x.test.tsx", text, [file], tsconfig)).toEqual([file]);
  });

  it("takes an alias to where the tsconfig says", () => {
    const existing = { ...tsconfig, "src/cart.ts": "", "test/cart.ts": "" };
    expect(usedBy("test/x.test.ts", 'import "@shop/cart";', ["src/cart.ts", "test/cart.ts"], existing)).toEqual([
      "src/cart.ts",
    ]);
  });

  it("is not misled by a comment, a string, a built-in module or a package", () => {
    const text = `// import "../src/a"\nconst s = 'import "../src/b"'; import "path"; import "left"; import "../src/c";`;
    const files = ["src/a.js", "src/b.js", "src/c.js", "src/left.js", "src/path.js"];
    expect(usedBy("test/x.test.js", text, files, { "node_modules/left/index.js": "" })).toEqual(["src/c.js"]);
  });

  it("resolves while the tsconfig extends a package that is not installed", () => {
    const existing = { "tsconfig.json": '{ "extends": "@tsconfig/node24" }', "help.ts": 'import "./src/cart";' };
    expect(usedBy("test/x.test.ts", 'import "../help";', ["src/cart.ts"], existing)).toEqual(["src/cart.ts"]);
  });

  it("sees through an index file to the files behind the names that a test imports", () => {
    const existing = {
      "src/index.js": 'export { total } from "./cart.js"; export * from "./tax.js"; export * from "./ship.js";',
      "src/tax.js": "export const rate = 1;",
      "src/ship.js": "export const fee = 1;",
    };
    const files = ["src/cart.js", "src/ship.js", "src/tax.js"];
    const used = (names) => usedBy("test/x.test.js", `import { ${names} } from "../src/index.js";`, files, existing);
    expect([used("total"), used("rate")]).toEqual([["src/cart.js"], ["src/tax.js"]]);
  });
});

describe("other languages", () => {
  it.each([
    ["import shop.cart as c, os", ["shop/cart.py"]],
    ["from shop import (\n  cart,  # one\n  tax as t,\n)", ["shop/cart.py", "shop/tax/__init__.py"]],
    ["def test():\n    from shop.cart import total", ["shop/cart.py"]],
    ["from ..shop import cart", ["shop/cart.py"]],
    ["from billing.fee import *", ["src/billing/fee.py"]],
    ['importlib.import_module("shop.cart")', ["shop/cart.py"]],
    ['import json\n"""\nimport shop.cart\n"""\n# import shop.tax', []],
  ])("reads Python's %j", (text, used) => {
    const files = ["shop/cart.py", "shop/json.py", "shop/tax/__init__.py", "src/billing/fee.py"];
    expect(usedBy("tests/test_x.py", text, files, { "shop/__init__.py": "" })).toEqual(used);
  });

  it.each([
    ['require_relative "../lib/shop/cart"', ["lib/shop/cart.rb"]],
    ["require 'shop/cart'", ["lib/shop/cart.rb"]],
    ["RSpec.describe Billing::LineItem do", ["app/models/billing/line_item.rb"]],
    ["HTTPClient::TIMEOUT", ["lib/http_client.rb"]],
    ['# Cart\nit "is no Cart"', []],
  ])("reads Ruby's %j", (text, used) => {
    const files = ["app/models/billing/line_item.rb", "lib/http_client.rb", "lib/line_item.rb", "lib/shop/cart.rb"];
    expect(usedBy("spec/x_spec.rb", text, files)).toEqual(used);
  });

  it("splits Go by package, and one package by the names in use", () => {
    const planned = plan({
      tests: {
        "cart/a_test.go": "package cart\nfunc TestA(t *testing.T) { sum(1) }",
        "cart/b_test.go": "package cart\nvar _ = NewLineItem() // sum",
        "cart/coupon_test.go": "package cart\nfunc TestC(t *testing.T) { Unwritten() }",
        "e2e/d_test.go": 'package e2e\nimport (\n\tt "example.com/shop/tax"\n)\nvar _ = t.Of()',
      },
      files: ["cart/coupon.go", "cart/line_item.go", "cart/total.go", "tax/rate.go"],
      existing: { "go.mod": "module example.com/shop\n", "cart/total.go": "package cart\nfunc sum(n int) {}" },
    });
    expect(owners(planned)).toEqual({
      "cart/a_test.go": "cart/total.go",
      "cart/b_test.go": "cart/line_item.go",
      "cart/coupon_test.go": "cart/coupon.go",
      "e2e/d_test.go": "tax/rate.go",
    });
  });

  it.each([
    ["test/x.sh", '"$ROOT/bin/report" < data/rates.csv', ["bin/report", "data/rates.csv"]],
    ["test/x.test.js", 'join(root, "data", "rates.csv")', ["data/rates.csv"]],
    ["test/x.test.js", '"old/rates.csv"; "a report"', []],
    ["test/LineItemTest.java", null, ["main/LineItem.java"]],
  ])("takes the files that %s names: %s", (test, text, used) => {
    expect(usedBy(test, text, ["bin/report", "data/rates.csv", "main/LineItem.java"])).toEqual(used);
  });
});
