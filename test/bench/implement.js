/** A ticket of 14 files in four shards, against the same files with one test, which gives one programmer. */
import { scratchTicket } from "../support/scratch-ticket.js";
import { ratio } from "./tools/figures.js";

const SECONDS_A_FILE = 2;
const SHARDS = { cart: 4, tax: 4, stock: 3, receipt: 3 };

const filesOf = (name) => Array.from({ length: SHARDS[name] }, (_, at) => `src/${name}-${at}.js`);
const testOf = (files) => `// C1\n${files.map((file) => `import "../${file}";\n`).join("")}`;
const FILES = Object.keys(SHARDS).flatMap(filesOf);

async function timeOf(bench, tests, programmers) {
  const project = scratchTicket(bench.cleanUp, {
    tests,
    ticket: { tests: Object.keys(tests), files: FILES, criteria: ["C1: every file loads"] },
    solution: Object.fromEntries(FILES.map((file) => [file, "export {};\n"])),
    steps: { "shard-*": `for file in $own; do sleep ${SECONDS_A_FILE}; done; solve` },
  });
  await project.implement(0, "--dry-run");
  const startedAtMs = performance.now();
  const { shardPlan } = await project.implement();
  if (shardPlan.shards.length !== programmers) throw new Error(`there were ${shardPlan.shards.length} shards`);
  return [performance.now() - startedAtMs];
}

export async function run(bench) {
  const apart = Object.keys(SHARDS).map((name) => [`test/${name}.test.js`, testOf(filesOf(name))]);
  const times = await bench.apart((part) => timeOf(part, Object.fromEntries(apart), 4));
  const against = await bench.apart((part) => timeOf(part, { "test/all.test.js": testOf(FILES) }, 1));
  return [ratio("`implement` of 14 files in four shards", { times, against, of: "one programmer", bound: 0.5 })];
}
