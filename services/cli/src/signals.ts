import * as Effect from "effect/Effect";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Succeeds when the process is asked to end. A second request ends it at once. */
export const interrupted = Effect.callback<void>((resume) => {
  const forget = () => SIGNALS.forEach((signal) => process.off(signal, heard));
  const heard = () => {
    forget();
    resume(Effect.void);
  };
  for (const signal of SIGNALS) process.on(signal, heard);
  return Effect.sync(forget);
});
