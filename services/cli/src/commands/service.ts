import * as Effect from "effect/Effect";
import { Bus, connectBus } from "@outturn/bus/bus";
import { logInfo } from "@outturn/bus/log";
import { BadInput, CouldNotRun } from "@outturn/contracts/errors";
import { recordedConsoleUrl } from "../gateway/record.ts";
import { openHome } from "../home.ts";
import type { ServiceName } from "../host/service-names.ts";
import { startService } from "../host/services.ts";
import { type OutputOptions, printAnswer, warn } from "../output/print.ts";
import type { Command } from "../run-command.ts";
import { interrupted } from "../signals.ts";
import * as Logger from "effect/Logger";

export const run: Command<OutputOptions & { name: ServiceName }> = Effect.fnUntraced(
  function* (options) {
    const { name } = options;
    const home = yield* openHome;
    if (!home.external) {
      return yield* new BadInput({
        message: "A service runs alone against an existing server: set OUTTURN_NATS_URL, or use `outturn up`.",
      });
    }
    const bus = yield* connectBus(home.external, { name: `outturn ${name}`, reconnect: true });
    yield* logInfo.pipe(
      Effect.flatMap(({ position }) => startService(name, home, position)),
      Effect.provideService(Bus, bus),
    );
    const refused = Effect.andThen(
      bus.closed,
      Effect.fail(
        new CouldNotRun({ message: "The NATS server closed the connection for good. Check the credentials." }),
      ),
    );
    if (name === "gateway") warn(`Console: ${recordedConsoleUrl(home)}`);
    const announced = Effect.sync(() => warn(`The ${name} is ready. Ctrl-C stops it.`));
    yield* Effect.raceFirst(interrupted, Effect.andThen(announced, refused));
    return printAnswer(options, { service: name, running: false }, () => `The ${name} has stopped.`);
  },
  Effect.scoped,
  Effect.provideService(Logger.LogToStderr, true),
);
