import { randomBytes } from "node:crypto";
import { fileURLToPath } from "node:url";
import { start } from "@outturn/gateway/service";
import type { Home } from "../home.ts";
import { readGatewayRecord, writeGatewayRecord } from "./record.ts";

export function startGateway(home: Home) {
  const { port, token = randomBytes(16).toString("hex") } = readGatewayRecord(home) ?? {};
  return start({
    homeId: home.id,
    publisher: home.publisher,
    token,
    port,
    onListening: (taken) => writeGatewayRecord(home, { port: taken, token }),
    consoleFolder: fileURLToPath(new URL("console", import.meta.url)),
    machine: () => import("./machine.ts").then(({ machineOf }) => machineOf(home)),
  });
}
