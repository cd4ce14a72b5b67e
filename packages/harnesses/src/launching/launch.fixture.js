/** Launches with nothing started: a test plays the CLI's part, line by line. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { launcherFor } from "./launchers.ts";

export function scratchUser() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "outturn-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const [home, directory, scratch] = ["user", "tree", "scratch"].map((name) => join(folder, name));
  for (const path of [home, directory, scratch]) mkdirSync(path);

  function launch(harness, { agent, env, ...more } = {}) {
    const spec = { brief: "Fix the cart.", directory, scratch, subscription: false, ...more };
    const launched = launcherFor(harness).launch({
      ...spec,
      agent: { harness, ...agent },
      env: { HOME: home, ...env },
    });
    return {
      ...launched,
      print: (...records) => records.flatMap((record) => launched.line(JSON.stringify(record))),
      exit: (exit) => launched.finish({ code: 0, signal: null, stderr: "", ...exit }),
    };
  }

  return { home, directory, launch };
}

export const launch = (harness, options) => scratchUser().launch(harness, options);

/** For a transcript that starts with the launch. */
export const justNow = () => new Date().toISOString();

/** Each call as its session, its parent and its tokens. */
export const callsIn = (usage) =>
  usage.flatMap(({ session, parent, calls }) => calls.map(({ tokens }) => [session, parent, tokens]));

export const valueOf = ({ command }, option) => command[command.indexOf(option) + 1];
