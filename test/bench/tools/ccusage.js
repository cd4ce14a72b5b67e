/** The tool to compare with. It is fetched into Outturn's cache, and is no dependency of the project. */
import { execFile } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

const VERSION = "20.0.24";
const run = promisify(execFile);

/** Gives a function that times one report. It runs the native program, without the npm package's Node wrapper. */
export async function installCcusage(signal) {
  const prefix = join(process.env.OUTTURN_CACHE, `ccusage-${VERSION}`);
  const program = join(
    prefix,
    "node_modules",
    "@ccusage",
    `ccusage-${process.platform}-${process.arch}`,
    "bin/ccusage",
  );
  if (!existsSync(program)) {
    console.error(`Fetching ccusage ${VERSION} from npm into ${prefix}.`);
    await run("npm", ["install", "--ignore-scripts", "--prefix", prefix, `ccusage@${VERSION}`], { signal });
  }
  chmodSync(program, 0o755);
  return async (folder) => {
    const env = { HOME: process.env.HOME, TZ: "UTC", CLAUDE_CONFIG_DIR: folder };
    const startedAtMs = performance.now();
    const { stdout } = await run(program, ["claude", "daily", "--offline", "--json"], { env, signal });
    return { ms: performance.now() - startedAtMs, outputTokens: JSON.parse(stdout).totals.outputTokens };
  };
}
