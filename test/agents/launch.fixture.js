/** Runs a real CLI as its launcher describes it, against the stand-in. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { launcherFor } from "@outturn/harnesses/launching/launchers";
import { startStandIn } from "../stand-in/server.js";
import { scratchFolder } from "../support/scratch-home.js";
import { CLIS, cliEnv } from "./clis.js";

const POLL_MS = 25;

/** `live` is the usage that arrived before the process ended. */
async function supervise(launch, cwd, cleanUp) {
  const [program, ...args] = launch.command;
  const child = spawn(program, args, { cwd, env: launch.env, detached: true });
  const kill = () =>
    child.exitCode === null && child.signalCode === null && process.kill(-Number(child.pid), "SIGKILL");
  cleanUp(kill);
  const output = { live: [], stdout: "", stderr: "" };
  createInterface(child.stdout).on("line", (line) => {
    output.stdout += `${line}\n`;
    output.live.push(...launch.line(line));
  });
  createInterface(child.stderr).on("line", (line) => {
    output.stderr += `${line}\n`;
    launch.errorLine(line);
  });
  const timer = setInterval(() => (launch.isStuck() ? kill() : output.live.push(...launch.poll())), POLL_MS);
  child.stdin.on("error", () => {}).end(launch.input);
  const [code, signal] = await once(child, "close");
  clearInterval(timer);
  const finish = launch.finish({ code, signal, stderr: output.stderr });
  return { ...output, ...finish, usage: [...output.live, ...finish.usage] };
}

export async function realAgent(cleanUp, harness, scripts) {
  const folder = scratchFolder(cleanUp);
  const [home, repository] = [join(folder, "user"), join(folder, "repository")];
  mkdirSync(home);
  const api = await startStandIn(cleanUp, scripts);
  const env = cliEnv(harness, home, api.url);
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
      env,
      encoding: "utf8",
    });
  git("init", "--quiet", repository);
  git("-C", repository, "commit", "--quiet", "--allow-empty", "--message", "Start");

  function addWorktree() {
    const directory = mkdtempSync(join(folder, "worktree-"));
    git("-C", repository, "worktree", "add", "--quiet", "--detach", directory);
    return directory;
  }

  /** `changes` are those that git sees in the worktree afterwards. */
  async function launch(brief, { agent, directory = addWorktree(), ...more } = {}) {
    const spec = {
      brief,
      directory,
      scratch: mkdtempSync(join(folder, "scratch-")),
      env,
      subscription: false,
      ...more,
    };
    const described = launcherFor(harness).launch({
      ...spec,
      agent: { harness, model: CLIS[harness].model, ...agent },
    });
    const result = await supervise(described, directory, cleanUp);
    const changes = git("-C", directory, "status", "--porcelain", "--ignored").split("\n").filter(Boolean);
    return { ...result, directory, changes };
  }

  return { api, env, home, launch };
}
