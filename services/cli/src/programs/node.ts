import { toFailure } from "@outturn/contracts/errors";
import { recentNode } from "./portable/recent-node.js";

/** The path of a Node that can run the host: the running one if it can. Throws `CouldNotRun`. */
export async function ensureNode(env: NodeJS.ProcessEnv, say: (line: string) => void): Promise<string> {
  try {
    return await recentNode(env, say);
  } catch (cause) {
    throw toFailure(cause);
  }
}
