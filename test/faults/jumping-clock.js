/** Preloaded into each Node process of a home. Moves its wall clock by the milliseconds that a file holds. */
import { readFileSync, watch } from "node:fs";
import { dirname } from "node:path";

const file = process.env.OUTTURN_TEST_CLOCK;
const read = () => Number(readFileSync(file, "utf8"));
let offsetMs = read();
watch(dirname(file), { persistent: false }, () => (offsetMs = read()));

const trueNow = Date.now;
Date.now = () => trueNow() + offsetMs;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, kind) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], kind),
});
