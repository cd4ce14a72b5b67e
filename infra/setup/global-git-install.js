/**
 * `npm install --global GIT-URL` (npm 7 to 11, npm/cli#6984) prepares its temporary clone with a second, global install.
 * That one replaces the package's folder with a link to the clone, which is then deleted.
 */
import { cpSync, existsSync, lstatSync, realpathSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./stamps.js";

/**
 * Puts back the folder, with the dependencies that it held, for the first install to unpack into.
 *
 * @param {NodeJS.ProcessEnv} env
 */
export function undoLinkToClone(env) {
  const isPreparingClone = env._PACOTE_NO_PREPARE_ !== undefined;
  const folder = join(env.npm_config_global_prefix ?? "", "lib", "node_modules", "outturn");
  if (!isPreparingClone || !existsSync(folder) || realpathSync(folder) !== realpathSync(ROOT)) return;
  if (!lstatSync(folder).isSymbolicLink()) return;
  unlinkSync(folder);
  // pnpm keeps a package's own dependencies beside it.
  for (const name of ["better-sqlite3", "oxc-parser", "oxc-resolver"]) {
    const unbundled = dirname(realpathSync(join(ROOT, "node_modules", name)));
    cpSync(unbundled, join(folder, "node_modules"), { recursive: true, dereference: true });
  }
}
