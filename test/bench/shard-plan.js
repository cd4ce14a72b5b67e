/** `shard-plan` for one 14-file ticket in a repository of 10,000 files, in turns with one of 1,000. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ratio } from "./tools/figures.js";

const ROUNDS = 7;
const SHARDS = ["cart", "tax", "stock", "receipt"];

const pathOf = (number) => `lib/${number % 100}/module-${number}.js`;

/** Each module imports two more, so the ticket's files lead to every file of the repository. */
function writeRepository(home, fileCount) {
  const write = (path, text) => home.write(join("shop", path), text);
  const importOf = (number) => (number < fileCount ? `import "../../${pathOf(number)}";\n` : "");
  for (let number = 0; number < fileCount; number++) {
    write(pathOf(number), `${importOf(2 * number + 1)}${importOf(2 * number + 2)}export const n = ${number};\n`);
  }
  for (const name of SHARDS) {
    write(`src/${name}/main.js`, `import "./rules.js";\nimport "./new.js";\nimport "../money.js";\n${importOf(0)}`);
    write(`src/${name}/rules.js`, importOf(1));
    write(`test/${name}.test.js`, `import "../src/${name}/main.js";\n`);
  }
  const tests = SHARDS.map((name) => `test/${name}.test.js`);
  const files = SHARDS.flatMap((name) => ["main", "rules", "new"].map((file) => `src/${name}/${file}.js`));
  const cwd = join(home.dir, "shop");
  for (const args of [["init"], ["add", "--all"]]) execFileSync("git", args, { cwd, stdio: "ignore" });
  const frontMatter = `tests: [${tests.join(", ")}]\nfiles: [${files.join(", ")}, src/money.js, src/index.js]`;
  return write("ticket.md", `---\n${frontMatter}\n---\n# Checkout\n\n## Acceptance criteria\n- C1: it adds up\n`);
}

/** Gives a function that times one plan. */
async function plannerWith(home, fileCount) {
  const ticket = writeRepository(home, fileCount);
  const { shards } = (await home.timed(["shard-plan", ticket])).answer;
  if (shards.length !== SHARDS.length || shards.some(({ files, estimate }) => files.length !== 3 || !estimate))
    throw new Error(`the plan is wrong: ${JSON.stringify(shards)}`);
  return async (flags) => (await home.timed(["shard-plan", ticket, ...flags])).ms;
}

export async function run(bench) {
  const [small, large] = [await plannerWith(bench.home(), 1000), await plannerWith(bench.home(), 10_000)];
  const figures = [];
  for (const flags of [[], ["--no-estimate"]]) {
    const [times, against] = [[], []];
    while (times.length < ROUNDS) {
      against.push(await small(flags));
      times.push(await large(flags));
    }
    const work = `\`${["shard-plan", ...flags].join(" ")}\` in 10,000 files`;
    figures.push(ratio(work, { times, against, of: "1,000", bound: 2 }));
  }
  return figures;
}
