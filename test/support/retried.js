import { setTimeout as sleep } from "node:timers/promises";

/** Tries `action` until it no longer throws. It is for code that also runs outside vitest; tests have `eventually`. */
export async function retried(action) {
  for (const deadline = performance.now() + 60_000; ; await sleep(25)) {
    try {
      return await action();
    } catch (cause) {
      if (performance.now() > deadline) throw cause;
    }
  }
}
