import { homedir } from "node:os";
import { resolve } from "node:path";
import { HARNESSES } from "./registry.ts";

export interface DefaultFolder {
  readonly harness: string;
  readonly title: string;
  readonly path: string;
}

/** Every place where a harness may keep transcripts, whether or not it exists. */
export function defaultFolders(env: NodeJS.ProcessEnv): DefaultFolder[] {
  const home = env.HOME || env.USERPROFILE || homedir();
  const absolute = (path: string) => resolve(path.replace(/^~(?=$|[\\/])/, () => home));
  return HARNESSES.flatMap((harness) =>
    [...new Set(harness.folders(env, home).map(absolute))].map((path) => ({
      harness: harness.name,
      title: harness.title,
      path,
    })),
  );
}
