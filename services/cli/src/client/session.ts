/** Runs a command's requests against the home's log and services. */
import * as Effect from "effect/Effect";
import { Bus } from "@outturn/bus/bus";
import { Unreachable } from "@outturn/bus/errors";
import { request, type RequestError, type RequestOptions } from "@outturn/bus/request";
import type { Rpc } from "@outturn/contracts/queries/rpc";
import * as Context from "effect/Context";
import { type Home, openHome } from "../home.ts";
import { instanceOf } from "../host/service-names.ts";
import { connectHome, reachHost } from "./reach-host.ts";

const MAX_RECONNECTS = 4;

/** The home that a session is with. */
export class SessionHome extends Context.Service<SessionHome, Home>()("outturn/cli/SessionHome") {}

export type Session = Bus | SessionHome;

/** If the host or its server goes away, `work` runs again from its start. So it must print nothing. */
export const withSession = Effect.fnUntraced(function* <Value, Fault, Needs>(work: Effect.Effect<Value, Fault, Needs>) {
  const home = yield* openHome;
  const once = Effect.gen(function* () {
    const bus = yield* home.external ? connectHome(home) : reachHost(home);
    const lost = Effect.andThen(
      bus.closed,
      Effect.fail(new Unreachable({ message: "The NATS server went away. Try again." })),
    );
    return yield* Effect.raceFirst(work, lost).pipe(
      Effect.provideService(Bus, bus),
      Effect.provideService(SessionHome, home),
    );
  });
  return yield* Effect.retry(Effect.scoped(once), {
    times: home.external ? 1 : MAX_RECONNECTS,
    while: (fault) => fault instanceof Unreachable,
  });
});

/** Asks a service only if it is running. */
export const askRunning = Effect.fnUntraced(function* <Request, Reply>(
  rpc: Rpc<Request, Reply>,
  input: Request,
  onProgress?: RequestOptions["onProgress"],
): Effect.fn.Return<Reply, RequestError, Session> {
  const { publisher } = yield* SessionHome;
  return yield* request(rpc, input, { instance: instanceOf(rpc.service, publisher), onProgress });
});

/** Asks a service, and has the home's host start it if nobody answers for it. */
export const ask = <Request, Reply>(
  rpc: Rpc<Request, Reply>,
  input: Request,
  onProgress?: RequestOptions["onProgress"],
): Effect.Effect<Reply, RequestError, Session> =>
  askRunning(rpc, input, onProgress).pipe(
    Effect.catchTag("NoService", ({ service }) =>
      Effect.gen(function* () {
        yield* Effect.scoped(reachHost(yield* SessionHome, { service }));
        return yield* askRunning(rpc, input, onProgress);
      }),
    ),
  );
