/** An attempt's lease. Its heartbeats bring back cancellation and the budget's verdict. */
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type { Bus } from "@outturn/bus/bus";
import { request } from "@outturn/bus/request";
import { LEASE_MS, RenewLease } from "@outturn/contracts/queries/executor";
import type { AttemptKey, Halt } from "@outturn/contracts/runs/values";

const RETRY_MS = 250;

export interface Halted {
  readonly by: Halt;
  readonly reason: string;
}

export interface Lease {
  /** Succeeds when the attempt must be dropped: its run is cancelled, or it is no longer known to be this worker's. */
  readonly revoked: Effect.Effect<"cancelled" | "lost">;
  /** Succeeds when the agent has reached a limit. */
  readonly halted: Effect.Effect<Halted>;
  /** Asks now, about all that the log has acknowledged. True if the work may go on. */
  readonly check: Effect.Effect<boolean, never, Bus>;
  /** Limits apply only while `agentSeconds` gives a number. */
  meter(agentSeconds: () => number | undefined): void;
}

export const holdLease = Effect.fnUntraced(function* (key: AttemptKey) {
  const revoked = Deferred.makeUnsafe<"cancelled" | "lost">();
  const halted = Deferred.makeUnsafe<Halted>();
  let agentSeconds = (): number | undefined => undefined;
  let renewedAtMs = performance.now();

  const renew = Effect.fnUntraced(
    function* (after: number | undefined) {
      const { held, halt, position } = yield* request(RenewLease, { key, agentSeconds: agentSeconds(), after });
      renewedAtMs = performance.now();
      if (!held || halt?.by === "cancel") yield* Deferred.succeed(revoked, held ? "cancelled" : "lost");
      else if (halt) yield* Deferred.succeed(halted, halt);
      return { goOn: held && halt === null, position };
    },
    Effect.timeout(LEASE_MS / 3),
    Effect.tapError(() => Effect.sleep(RETRY_MS)),
    Effect.eventually,
  );

  const beating = Effect.gen(function* () {
    for (let after: number | undefined; ;) after = (yield* renew(after)).position;
  });
  // An agent that nobody meters must not go on spending, and the executor will give its step to another.
  const expiring = Effect.gen(function* () {
    while (performance.now() - renewedAtMs < LEASE_MS) yield* Effect.sleep(RETRY_MS);
    yield* Deferred.succeed(revoked, "lost");
  });
  yield* Effect.forkScoped(beating);
  yield* Effect.forkScoped(expiring);

  return {
    revoked: Deferred.await(revoked),
    halted: Deferred.await(halted),
    check: Effect.map(renew(undefined), ({ goOn }) => goOn),
    meter: (seconds) => void (agentSeconds = seconds),
  } satisfies Lease;
});
