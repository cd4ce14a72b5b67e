import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../support/scratch-home.js";

const PRELOAD = new URL("jumping-clock.js", import.meta.url).href;

/** A wall clock for the Node processes that get `env`. The machine's own, and so the server's and git's, stays true. */
export function scratchClock(cleanUp) {
  const file = join(scratchFolder(cleanUp), "offset");
  let offsetMs = 0;
  const jump = (ms) => {
    writeFileSync(`${file}.next`, String((offsetMs += ms)));
    renameSync(`${file}.next`, file);
  };
  jump(0);
  return { env: { NODE_OPTIONS: `--import ${PRELOAD}`, OUTTURN_TEST_CLOCK: file }, jump };
}
