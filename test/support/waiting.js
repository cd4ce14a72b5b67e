import { existsSync, readFileSync } from "node:fs";
import { expect } from "vitest";

/** `expect` for a value that will come right, however busy the machine is. */
export const eventually = (look) => expect.poll(look, { timeout: 60_000, interval: 100 });

/** In a container nothing may collect an orphan that has ended, and a signal still finds it. */
export function hasEnded(pid) {
  try {
    process.kill(pid, 0);
    return existsSync("/proc/self") && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return true;
  }
}
