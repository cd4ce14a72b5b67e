/** nats-server 2.9.10 does not refuse a write to a full disk: it stops answering, and lets nobody else in. */
import { statfsSync } from "node:fs";
import { join } from "node:path";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { storeFull } from "@outturn/bus/errors";
import type { Home } from "../home.ts";

const SLOW = "20 seconds";

/** For a managed server that has fallen silent. Fails if its disk is why. */
export const blameFullDisk = ({ external, folder }: Home) =>
  Effect.suspend(() => {
    const disk = Result.getOrUndefined(Result.try(() => statfsSync(join(folder, "store"))));
    const isFull = !external && disk !== undefined && disk.blocks > 0 && disk.bavail === 0;
    return isFull ? Effect.fail(storeFull("use the log", "its disk has no space left")) : Effect.void;
  });

/** To race against reaching the server. It never succeeds. */
export const blameFullDiskIfSlow = (home: Home) => Effect.forever(Effect.delay(blameFullDisk(home), SLOW));
