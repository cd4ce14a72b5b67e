/** `estimate` with 100,000 attempts in the log, in turns with 1,000. */
import { ended, estimated } from "../support/events.js";
import { jsonLines } from "../support/scratch-home.js";
import { ratio } from "./tools/figures.js";

const ROUNDS = 7;
const BATCH_ATTEMPTS = 10_000;

const PLAN = [1, 2, 3, 4].map((group) => `## ${group}. Group\n${"- [ ] Add a thing\n".repeat(5)}`).join("\n");

const attempt = (number) => [
  estimated(`a${number}`, { run: `r${number >> 2}`, task: { key: `t${number}`, project: `p${number % 20}` } }),
  ended(`a${number}`, { actual: { peakContextTokens: 50_000 + ((number * 7919) % 60_000) } }),
];

/** Gives a function that times one estimate. */
async function estimatorWith(home, attempts) {
  for (let from = 0; from < attempts; from += BATCH_ATTEMPTS) {
    const length = Math.min(BATCH_ATTEMPTS, attempts - from);
    await home.timed(["publish"], { input: jsonLines(Array.from({ length }, (_, at) => attempt(from + at)).flat()) });
  }
  const args = ["estimate", home.write("tasks.md", PLAN)];
  const { calibration } = (await home.timed(args)).answer;
  if (calibration.n !== attempts) throw new Error(`${calibration.n} of ${attempts} attempts were learned from`);
  // The ledger would otherwise still be catching up while the estimates are timed.
  await home.timed(["ledger", "--limit", "1"]);
  return async () => (await home.timed(args)).ms;
}

export async function run(bench) {
  const [few, many] = [await estimatorWith(bench.home(), 1000), await estimatorWith(bench.home(), 100_000)];
  const [times, against] = [[], []];
  while (times.length < ROUNDS) {
    against.push(await few());
    times.push(await many());
  }
  return [ratio("`estimate` after 100,000 attempts", { times, against, of: "1,000", bound: 2 })];
}
