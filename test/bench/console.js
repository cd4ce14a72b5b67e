/** The console's overview with a million calls in the log, against ten thousand over the same 90 days. */
import { launchBrowser } from "../support/browser.js";
import { call, observed } from "../support/events.js";
import { jsonLines } from "../support/scratch-home.js";
import { ratio } from "./tools/figures.js";

const CALLS_PER_SESSION = 100;
const SESSIONS_PER_FILE = 1000;
const SPAN_MS = 90 * 86_400_000;
const START_MS = Date.parse("2026-06-01T00:00:00Z");
const MODELS = ["claude-sonnet-4-6", "claude-opus-4-6", "claude-haiku-4-5"];
const ROUNDS = 5;

function session(name, index, sessions) {
  const startMs = START_MS + (index / sessions) * SPAN_MS;
  const calls = Array.from({ length: CALLS_PER_SESSION }, (_, turn) =>
    call(
      `${name}-${turn}`,
      { input: 4, cacheRead: 18_000 + turn * 900, cacheWrite5m: 900, output: 300 + (index % 400) },
      { model: MODELS[index % MODELS.length], time: new Date(startMs + turn * 20_000).toISOString() },
    ),
  );
  return observed(name, calls);
}

async function filledHome(bench, calls) {
  const [home, sessions] = [bench.home(), calls / CALLS_PER_SESSION];
  const publish = (events) => home.timed(["publish", home.write("events.jsonl", jsonLines(events))]);
  for (let from = 0; from < sessions; from += SESSIONS_PER_FILE) {
    const length = Math.min(SESSIONS_PER_FILE, sessions - from);
    await publish(Array.from({ length }, (_, at) => session(`s${from + at}`, from + at, sessions)));
  }
  const { total } = (await home.timed(["cost"])).answer;
  if (total.calls !== calls) throw new Error(`the log holds ${total.calls} calls, not ${calls}`);
  const rounds = { first: [], later: [] };

  /** A new session comes before the later draw, so that its answer cannot be an old one. */
  async function drawTwice(browser) {
    for (const command of ["stop", "runs", "calibration"]) await home.timed([command]);
    const address = (await home.timed(["console"])).answer.consoleUrl.replace("/#", "/?days=all#");
    const round = rounds.first.push(await drawMs(browser, address));
    await publish([session(`new${round}`, sessions - round, sessions)]);
    rounds.later.push(await drawMs(browser, address));
  }
  return { ...rounds, drawTwice };
}

/** From the request for the page, in a tab with nothing cached, until its charts and suggestions are drawn. */
async function drawMs(browser, address) {
  const page = await browser.newPage();
  await page.goto(address, { waitUntil: "commit" });
  const ms = await page.evaluate(`new Promise((resolve) => {
    const look = () => document.querySelector(".chart rect") && document.querySelector(".suggestion")
      ? resolve(performance.now()) : requestAnimationFrame(look);
    look();
  })`);
  await page.close();
  return ms;
}

export async function run(bench) {
  const [small, large] = [await filledHome(bench, 10_000), await filledHome(bench, 1_000_000)];
  const browser = await launchBrowser(bench.cleanUp);
  for (let round = 0; round < ROUNDS; round++) for (const home of [small, large]) await home.drawTwice(browser);
  return ["first", "later"].map((draw) =>
    ratio(`Console's ${draw} overview, a million calls`, {
      times: large[draw],
      against: small[draw],
      of: "ten thousand",
      bound: 2,
    }),
  );
}
