/** `backtest` on one history of 100,000 runs, in turns with one of 10,000. */
import { jsonLines } from "../support/scratch-home.js";
import { sizeAround } from "./tools/conversation.js";
import { ratio } from "./tools/figures.js";

const ROUNDS = 3;

/** Tasks and projects grow with the history, and each task is run under four models. */
const pastRun = (number) => ({
  history: "team",
  shape: "impl",
  arm: { model: `model-${number % 4}` },
  task: { key: `task-${number >> 2}`, project: `project-${number >> 9}`, briefChars: sizeAround(1500, 0.8) },
  measure: "totalTokens",
  bootstrap: { p50: 500_000, p80: 900_000 },
  actual: sizeAround(400_000 * (1 + (number % 4)), 0.7),
});

/** Gives a function that times one backtest. */
function backtesterOf(home, runs) {
  const file = home.write(`${runs}.jsonl`, jsonLines(Array.from({ length: runs }, (_, number) => pastRun(number))));
  return async () => {
    const { ms, answer } = await home.timed(["backtest", file]);
    if (answer.summary.n !== runs) throw new Error(`${answer.summary.n} of ${runs} runs were scored`);
    return ms;
  };
}

export async function run(bench) {
  const home = bench.home();
  const [few, many] = [backtesterOf(home, 10_000), backtesterOf(home, 100_000)];
  const [times, against] = [[], []];
  while (times.length < ROUNDS) {
    against.push(await few());
    times.push(await many());
  }
  return [ratio("`backtest` on 100,000 runs", { times, against, of: "10,000", bound: 12 })];
}
