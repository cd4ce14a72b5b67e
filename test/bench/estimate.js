/** `estimate` must take at most twice as long with 100,000 attempts in the log as with 1,000. */
import { ended, estimated } from "../support/events.js";
import { scratchHome } from "../support/scratch-home.js";

const REPEATS = 11;
const BATCH_ATTEMPTS = 10_000;
const MAX_RATIO = 2;

const PLAN = [1, 2, 3, 4].map((group) => `## ${group}. Group\n${"- [ ] Add a thing\n".repeat(5)}`).join("\n");

const attempt = (number) => [
  estimated(`a${number}`, { run: `r${number >> 2}`, task: { key: `t${number}`, project: `p${number % 20}` } }),
  ended(`a${number}`, { actual: { peakContextTokens: 50_000 + ((number * 7919) % 60_000) } }),
];

const cleanUps = [];

/** Fills a home, and gives a function that times one `estimate` in it. */
async function homeWith(attempts) {
  const home = scratchHome((step) => cleanUps.push(step));
  for (let from = 0; from < attempts; from += BATCH_ATTEMPTS) {
    const length = Math.min(BATCH_ATTEMPTS, attempts - from);
    await home.publish(Array.from({ length }, (_, at) => attempt(from + at)).flat());
  }
  const args = ["estimate", home.write("tasks.md", PLAN)];
  const { calibration } = await home.json(args);
  if (calibration.n !== attempts) throw new Error(`${calibration.n} of ${attempts} attempts were learned from`);
  // The ledger would otherwise still be catching up while the estimates are timed.
  await home.json(["ledger", "--limit", "1"]);
  return async () => {
    const startedAt = performance.now();
    await home.json(args);
    return performance.now() - startedAt;
  };
}

const medianOf = (times) => Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]);

try {
  const [timeMany, timeFew] = [await homeWith(100_000), await homeWith(1000)];
  // In turns, so that other load on the machine falls on both.
  const pairs = [];
  while (pairs.length < REPEATS) pairs.push([await timeFew(), await timeMany()]);
  const [few, many] = [0, 1].map((side) => medianOf(pairs.map((pair) => pair[side])));
  console.log(`estimate: ${few} ms with 1,000 attempts, ${many} ms with 100,000; ratio ${(many / few).toFixed(2)}`);
  if (many > MAX_RATIO * few) process.exitCode = 1;
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
