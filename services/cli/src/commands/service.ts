import * as Effect from "effect/Effect";
import { Bus, connectBus } from "@outturn/bus/bus";
import { logInfo } from "@outturn/bus/log";
import { BadInput, CouldNotRun } from "@outturn/contracts/errors";
import type { Address } from "@outturn/bus/address";
import { recordedConsoleUrl } from "../gateway/record.ts";
import { type Home, openHome } from "../home.ts";
import type { ServiceName } from "../host/service-names.ts";
import { startService } from "../host/services.ts";
import { type Log, logFileOf, logLine, logTo } from "../logging/log-file.ts";
import { logCrashes, loggingTo } from "../logging/logger.ts";
import { type OutputOptions, printAnswer, warn } from "../output/print.ts";
import type { Command } from "../run-command.ts";
import { interrupted } from "../signals.ts";

const serveAlone = Effect.fnUntraced(function* (name: ServiceName, home: Home, address: Address) {
  const bus = yield* connectBus(address, { name: `outturn ${name}`, reconnect: true });
  yield* logInfo.pipe(
    Effect.flatMap(({ position }) => startService(name, home, position)),
    Effect.provideService(Bus, bus),
  );
  const refused = Effect.andThen(
    bus.closed,
    Effect.fail(new CouldNotRun({ message: "The NATS server closed the connection for good. Check the credentials." })),
  );
  // The address holds the token, so it stays out of the log.
  if (name === "gateway") warn(`Console: ${recordedConsoleUrl(home)}`);
  yield* Effect.raceFirst(interrupted, Effect.andThen(Effect.logInfo(`The ${name} is ready.`), refused));
}, Effect.scoped);

export const run: Command<OutputOptions & { name: ServiceName }> = Effect.fnUntraced(function* (options) {
  const { name } = options;
  const home = yield* openHome;
  if (!home.external) {
    return yield* new BadInput({
      message: "A service runs alone against an existing server: set OUTTURN_NATS_URL, or use `outturn up`.",
    });
  }
  const toFile = logTo(logFileOf(home.folder, name));
  const log: Log = (entry) => {
    toFile(entry);
    if (process.stderr.isTTY) warn(entry.message);
    else process.stderr.write(logLine(entry));
  };
  logCrashes(log, name);
  yield* serveAlone(name, home, home.external).pipe(
    Effect.tapError(({ message }) =>
      Effect.sync(() => toFile({ time: new Date(), level: "fatal", service: name, message })),
    ),
    Effect.provide(loggingTo(log, name)),
  );
  return printAnswer(options, { service: name, running: false }, () => `The ${name} has stopped.`);
});
