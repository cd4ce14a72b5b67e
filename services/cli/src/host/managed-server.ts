/**
 * The home's own nats-server. JetStream does not lock its store, and two servers on one store lose acknowledged
 * messages, so only the holder of the host's lock starts one, and only after it has looked for a survivor.
 */
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import type { Address } from "@outturn/bus/address";
import { CouldNotRun, toFailure } from "@outturn/contracts/errors";
import type { Home } from "../home.ts";
import type { Log } from "../logging/log-file.ts";
import { followServerLog } from "../logging/server-log.ts";
import { writePrivately } from "../private-files.ts";
import { ensureNatsServer } from "../programs/nats-server.ts";
import { ended, findServer, serverArguments, terminate } from "./processes.ts";
import {
  operatorAddress,
  readServerRecord,
  serverConfigFile,
  serverName,
  type ServerRecord,
  writeServerRecord,
} from "./records.ts";
import { refuseDowngrade, serverConfig } from "./server-config.ts";

const START_TRIES = 3;
/** A large store is read before the server listens. */
const START_LIMIT = "5 minutes";
/** nats-server ends cleanly on SIGINT. */
const STOP_SIGNAL = "SIGINT";

export interface ManagedServer {
  readonly address: Address;
  readonly ended: Effect.Effect<void>;
}

/** `wanted` if it is free, and any other port if not. */
const freePort = (wanted: number): Promise<number> =>
  new Promise((resolve, reject) => {
    const probe = createServer().once("error", (error) => (wanted === 0 ? reject(error) : resolve(freePort(0))));
    probe.listen(wanted, "127.0.0.1", () => {
      const { port } = probe.address() as AddressInfo;
      probe.close(() => resolve(port));
    });
  });

/** Whether the server of this name greets on the port. */
const greets = (port: number, name: string) =>
  Effect.callback<boolean>((resume) => {
    const socket = connect(port, "127.0.0.1").setTimeout(1000);
    const answer = (ours: boolean) => {
      socket.destroy();
      resume(Effect.succeed(ours));
    };
    socket.once("data", (greeting) => answer(greeting.includes(`"${name}"`)));
    for (const event of ["error", "timeout", "end"]) socket.once(event, () => answer(false));
  });

/** False if the server ends first. */
const listening = (port: number, name: string, gone: Effect.Effect<void>) =>
  Effect.raceFirst(
    Effect.gen(function* () {
      while (!(yield* greets(port, name))) yield* Effect.sleep(5);
      return true;
    }),
    Effect.as(gone, false),
  ).pipe(Effect.timeoutOrElse({ duration: START_LIMIT, orElse: () => Effect.succeed(false) }));

async function configure(
  { folder }: Home,
  say: (line: string) => void,
): Promise<{ program: string; record: ServerRecord }> {
  const { path, version } = await ensureNatsServer(process.env, say);
  const earlier = readServerRecord(folder);
  refuseDowngrade(folder, earlier, version);
  const password = () => `p${randomBytes(18).toString("hex")}`;
  const record = {
    operatorPassword: password(),
    agentPassword: password(),
    ...earlier,
    port: await freePort(earlier?.port ?? 0),
    version,
  };
  mkdirSync(join(folder, "logs"), { recursive: true, mode: 0o700 });
  writeServerRecord(folder, record);
  writePrivately(serverConfigFile(folder), serverConfig(record, version));
  return { program: path, record };
}

const adopt = Effect.fnUntraced(function* (home: Home) {
  const pid = findServer(home.folder);
  if (pid === undefined) return undefined;
  const record = readServerRecord(home.folder);
  if (record && (yield* listening(record.port, serverName(home.id), ended(pid)))) {
    yield* Effect.addFinalizer(() =>
      findServer(home.folder) === pid ? Effect.ignore(terminate(pid, STOP_SIGNAL)) : Effect.void,
    );
    return { address: operatorAddress(record), ended: ended(pid, 200) };
  }
  if (findServer(home.folder) === pid) yield* terminate(pid, STOP_SIGNAL);
  return undefined;
});

const launch = Effect.fnUntraced(function* (home: Home, say: (line: string) => void) {
  const { program, record } = yield* Effect.tryPromise({ try: () => configure(home, say), catch: toFailure });
  const name = serverName(home.id);
  const child = spawn(program, serverArguments(home.folder, name), {
    cwd: home.folder,
    env: { TZ: "UTC" },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = new Promise<void>((resolve) => child.once("exit", () => resolve()).once("error", () => resolve()));
  const gone = Effect.promise(() => exited);
  const stop = Effect.suspend(() => {
    const running = child.pid !== undefined && child.exitCode === null && child.signalCode === null;
    return running ? Effect.andThen(Effect.ignore(terminate(child.pid, STOP_SIGNAL)), gone) : Effect.void;
  });
  yield* Effect.addFinalizer(() => stop);
  if (yield* listening(record.port, name, gone)) return { address: operatorAddress(record), ended: gone };
  yield* stop;
  return undefined;
});

/** Runs until the scope closes. Another home may take the port between the probe and the start, hence the tries. */
export const manageServer = Effect.fnUntraced(function* (home: Home, log: Log, say: (line: string) => void) {
  const { complaint } = yield* followServerLog(home.folder, log);
  let server: ManagedServer | undefined = yield* adopt(home);
  for (let tries = 0; !server && tries < START_TRIES; tries++) server = yield* launch(home, say);
  if (server) return server;
  return yield* new CouldNotRun({
    message: `nats-server did not start (${(yield* complaint) ?? "it gave no reason"}). Its log is in ${join(home.folder, "logs")}.`,
  });
});
