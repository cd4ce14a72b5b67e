import { retried } from "./retried.js";

/** Runs one service as a process of its own in a scratch home, and waits until it answers. */
export async function startService(home, name, options) {
  const started = home.start(["service", name], options);
  await retried(() => {
    if (!started.output.stderr.includes("is ready")) throw new Error(`The ${name} says: ${started.output.stderr}`);
  });
  return started;
}
