/** `estimate` must take at most twice as long with 100,000 attempts in the log as with 1,000. */
import { ended, estimated } from "../support/events.js";
import { scratchHome } from "../support/scratch-home.js";

const REPEATS = 7;
const BATCH_ATTEMPTS = 10_000;
const MAX_RATIO = 2;

const PLAN = [1, 2, 3, 4].map((group) => `## ${group}. Group\n${"- [ ] Add a thing\n".repeat(5)}`).join("\n");

const attempt = (number) => [
  estimated(`a${number}`, { run: `r${number >> 2}`, task: { key: `t${number}`, project: `p${number % 20}` } }),
  ended(`a${number}`, { actual: { peakContextTokens: 50_000 + ((number * 7919) % 60_000) } }),
];

async function medianMs(attempts) {
  let cleanUp;
  const home = scratchHome((step) => (cleanUp = step));
  try {
    for (let from = 0; from < attempts; from += BATCH_ATTEMPTS) {
      const length = Math.min(BATCH_ATTEMPTS, attempts - from);
      await home.publish(Array.from({ length }, (_, at) => attempt(from + at)).flat());
    }
    const args = ["estimate", home.write("tasks.md", PLAN)];
    const { calibration } = await home.json(args);
    if (calibration.n !== attempts) throw new Error(`${calibration.n} of ${attempts} attempts were learned from`);
    // The ledger would otherwise still be catching up while the estimates are timed.
    await home.json(["ledger", "--limit", "1"]);
    const times = [];
    while (times.length < REPEATS) {
      const startedAt = performance.now();
      await home.json(args);
      times.push(performance.now() - startedAt);
    }
    return Math.round(times.toSorted((a, b) => a - b)[REPEATS >> 1]);
  } finally {
    await cleanUp();
  }
}

const [few, many] = [await medianMs(1000), await medianMs(100_000)];
console.log(`estimate: ${few} ms with 1,000 attempts, ${many} ms with 100,000; ratio ${(many / few).toFixed(2)}`);
if (many > MAX_RATIO * few) process.exitCode = 1;
