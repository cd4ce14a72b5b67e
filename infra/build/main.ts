import { join } from "node:path";
import { messageOf } from "@outturn/contracts/errors";
import { ROOT } from "../setup/stamps.js";
import { bundle } from "./bundle.ts";
import { bundleClient } from "./client.ts";
import { bundleConsole } from "./console.ts";
import { writeDist } from "./dist.ts";
import { licences } from "./licences.ts";

try {
  const bundles = await Promise.all([bundleClient(ROOT), bundleConsole(ROOT), bundle(ROOT)]);
  const files = bundles.flatMap((made) => [...made.files]);
  const inputs = bundles.flatMap((made) => made.inputs);
  writeDist(join(ROOT, "dist"), new Map([...files, ["THIRD-PARTY-LICENSES.txt", licences(ROOT, inputs)]]), new Date());
} catch (cause) {
  console.error(messageOf(cause).replace(/^Build failed with \d+ errors?:\n/, ""));
  process.exitCode = 1;
}
