/** What is running for a home. Looking starts nothing, and keeps nothing awake. */
import { existsSync } from "node:fs";
import * as Effect from "effect/Effect";
import { Bus } from "@outturn/bus/bus";
import { logInfo } from "@outturn/bus/log";
import { request } from "@outturn/bus/request";
import { instanceOf } from "@outturn/contracts/subjects";
import { GetHostState } from "@outturn/contracts/queries/host";
import { ping } from "@outturn/contracts/queries/rpc";
import { count, integer } from "@outturn/contracts/wording/figures";
import { consoleUrl } from "../gateway/console-url.ts";
import { Environment, externalAddress, type Home, homeFolder, openHome } from "../home.ts";
import { findHost, findServer } from "../host/processes.ts";
import { agentUrl, readServerRecord } from "../host/records.ts";
import { SERVICE_NAMES } from "../host/service-names.ts";
import { plain } from "../output/text.ts";
import { connectHome } from "./reach-host.ts";

const PATIENCE = "3 seconds";

const lookInside = Effect.fnUntraced(function* (home: Home) {
  const { position } = yield* logInfo;
  const services = yield* Effect.forEach(SERVICE_NAMES, (name) => {
    const asking = (caughtUp: boolean) =>
      request(ping(name), { caughtUp }, { instance: instanceOf(name, home.publisher) });
    // The ledger reads every message, so its count of those that were set aside is the log's.
    const answer =
      name === "ledger"
        ? Effect.timeoutOrElse(asking(true), { duration: PATIENCE, orElse: () => asking(false) })
        : asking(false);
    return answer.pipe(
      Effect.map((health) => [{ name, ...health }]),
      Effect.orElseSucceed(() => []),
    );
  });
  const host = yield* Effect.orElseSucceed(request(GetHostState, {}, { instance: home.id }), () => undefined);
  const setAside = services.flat().find(({ name }) => name === "ledger")?.setAside;
  return {
    consoleUrl: yield* consoleUrl(home),
    position,
    staying: host?.staying ?? false,
    services: services.flat().map((service) => ({
      name: service.name,
      position: service.position,
      lag: Math.max(0, position - (service.position ?? position)),
    })),
    setAside: setAside?.count ?? 0,
    latestSetAside: setAside?.latest ?? [],
  };
});

const STOPPED = { consoleUrl: null, position: null, staying: false, services: [], setAside: 0, latestSetAside: [] };

export const hostStatus = Effect.gen(function* () {
  const env = yield* Environment;
  const folder = homeFolder(env);
  const home = existsSync(folder) || externalAddress(env) ? yield* openHome : undefined;
  const pid = (home && findHost(home.hostFolder)) ?? null;
  const natsPid = (home && !home.external ? findServer(folder) : undefined) ?? null;
  const record = natsPid === null ? undefined : readServerRecord(folder);
  const looking = (open: Home) =>
    Effect.scoped(Effect.flatMap(connectHome(open), (bus) => Effect.provideService(lookInside(open), Bus, bus)));
  const inside = home?.external
    ? yield* looking(home)
    : home && record
      ? yield* Effect.orElseSucceed(looking(home), () => STOPPED)
      : STOPPED;
  return {
    running: pid !== null,
    pid,
    natsPid,
    natsUrl: record ? agentUrl(record) : null,
    home: folder,
    ...inside,
  };
});

export function describeStatus(status: Effect.Success<typeof hostStatus>): string {
  const { pid, natsPid, position, staying, services, setAside, latestSetAside } = status;
  const lines = [
    [
      "Host",
      pid === null
        ? "not running; any command starts it"
        : `running as process ${pid}, until ${staying ? "`outturn stop`" : "it is idle"}`,
    ],
    ["Home", plain(status.home)],
    status.consoleUrl !== null && ["Console", status.consoleUrl],
    natsPid !== null && ["NATS", `process ${natsPid}; agents publish to ${status.natsUrl}`],
    position !== null && ["Log", `at position ${integer(position)}`],
    position !== null && [
      "Services",
      services.map(({ name, lag }) => (lag > 0 ? `${name} (${integer(lag)} behind)` : name)).join(", ") || "none",
    ],
    setAside > 0 && ["Set aside", `${count(setAside, "malformed message")}; the latest:`],
    ...latestSetAside.map((message) => [
      "",
      plain(`position ${message.position} on ${message.subject}: ${message.reason}`),
    ]),
  ];
  return lines.flatMap((line) => (line ? `${line[0]?.padEnd(11)}${line[1]}` : [])).join("\n");
}
