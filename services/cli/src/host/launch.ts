/** The host's program. Transcripts are read on other cores while the rest of it loads and the server starts. */
import { enableCompileCache } from "node:module";
import { join } from "node:path";
import { cacheFolder } from "../programs/portable/cache-folder.js";

enableCompileCache(join(cacheFolder(process.env), "compiled"));

const expected = process.env.OUTTURN_READ_AHEAD;
if (expected) {
  const { readAhead } = await import("@outturn/collector/read-ahead");
  readAhead(JSON.parse(expected) as string[]);
}
await import("./main.ts");
