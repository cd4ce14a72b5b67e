import { join } from "node:path";
import { CouldNotRun, messageOf } from "@outturn/contracts/errors";
import { cacheFolder } from "./cache.ts";
import { condaCreate, findMicromamba } from "./portable/conda.js";
import { fillOnce } from "./portable/fill-once.js";
import { isProgram, programsOnPath } from "./portable/processes.js";

const PROGRAM = "jaeger-all-in-one";
const REMEDY = `put ${PROGRAM} (Jaeger 1) on PATH, or set OTEL_EXPORTER_OTLP_ENDPOINT to a collector of your own`;

/** Jaeger on PATH, or else in the cache, fetched from conda-forge on first use. Throws `CouldNotRun`. */
export async function ensureJaeger(env: NodeJS.ProcessEnv, say: (line: string) => void): Promise<string> {
  const entry = join(cacheFolder(env), "jaeger");
  const cached = join(entry, "bin", PROGRAM);
  const found = [...programsOnPath(PROGRAM, env), cached].find(isProgram);
  if (found) return found;
  const micromamba = findMicromamba(env);
  if (!micromamba)
    throw new CouldNotRun({
      message: `There is no Jaeger to show the trace: install micromamba and Outturn will fetch one, ${REMEDY}.`,
    });
  const fetch = (folder: string, scratch: string) => {
    say(`Fetching Jaeger from conda-forge into ${entry}.`);
    return condaCreate(micromamba, PROGRAM, { folder, scratch, env });
  };
  await fillOnce(entry, () => isProgram(cached), fetch).catch((cause: unknown) => {
    throw new CouldNotRun({ message: `Could not fetch Jaeger (${messageOf(cause)}): try again, ${REMEDY}.` });
  });
  return cached;
}
