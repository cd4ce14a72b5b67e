/** `backtest` on ten times the runs must take at most twelve times as long. */
import { jsonLines, scratchHome } from "../support/scratch-home.js";

const FEW_RUNS = 20_000;
const REPEATS = 3;
const MAX_RATIO = 12;

const run = (_, number) => ({
  history: "one",
  shape: "impl",
  arm: { model: `m${number % 7}` },
  task: { key: `t${number >> 1}`, project: `p${number % 20}`, briefChars: 200 + (number % 3000) },
  measure: "costUsd",
  bootstrap: { p50: 1, p80: 1.6 },
  actual: 0.5 + ((number * 7919) % 1000) / 300,
});

async function fastestMs(home, runs) {
  const file = home.write("runs.jsonl", jsonLines(Array.from({ length: runs }, run)));
  const times = [];
  while (times.length < REPEATS) {
    const startedAt = performance.now();
    await home.json(["backtest", file]);
    times.push(performance.now() - startedAt);
  }
  return Math.round(Math.min(...times));
}

let cleanUp;
const home = scratchHome((step) => (cleanUp = step));
try {
  const [few, many] = [await fastestMs(home, FEW_RUNS), await fastestMs(home, 10 * FEW_RUNS)];
  console.log(
    `backtest: ${few} ms on ${FEW_RUNS} runs, ${many} ms on ten times as many; ratio ${(many / few).toFixed(1)}`,
  );
  if (many > MAX_RATIO * few) process.exitCode = 1;
} finally {
  await cleanUp();
}
