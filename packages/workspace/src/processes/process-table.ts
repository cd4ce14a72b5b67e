/** The processes that are alive now. */
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import { namesIn, textOf } from "../paths.ts";
import { MARKER_VARIABLE } from "./marker.ts";

export interface ProcessEntry {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** The group again where the system does not tell. */
  readonly session: number;
  /** With the pid, this tells a process from a later one that was given its number. */
  readonly started: string;
  readonly marker: string | undefined;
}

const MARKER_IN_PROC = new RegExp(`(?:^|\0)${MARKER_VARIABLE}=([^\0]*)`);
const MARKER_IN_PS = new RegExp(String.raw`.* ${MARKER_VARIABLE}=(\S*)`);
const PS_ROW = /^ *(\d+) +(\d+) +(\d+) +[^Z\s]\S* +(\w+ +\w+ +\d+ +[\d:]+ +\d+)(.*)$/gm;

/** The fields after the command's name in /proc/PID/stat. */
const STAT = { state: 0, parent: 1, group: 2, session: 3, threads: 17, started: 19 };

function fromProc(pid: string): ProcessEntry[] {
  const stat = textOf(`/proc/${pid}/stat`);
  if (!stat) return [];
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const isDead = /[ZX]/.test(fields[STAT.state] ?? "") && Number(fields[STAT.threads]) <= 1;
  if (isDead) return [];
  return [
    {
      pid: Number(pid),
      parent: Number(fields[STAT.parent]),
      group: Number(fields[STAT.group]),
      session: Number(fields[STAT.session]),
      started: fields[STAT.started] ?? "",
      marker: MARKER_IN_PROC.exec(textOf(`/proc/${pid}/environ`) ?? "")?.[1],
    },
  ];
}

/** For macOS, which has no /proc. `e` appends each process's environment to its command. */
export async function listWithPs(): Promise<ProcessEntry[]> {
  const { stdout } = await promisify(execFile)("ps", ["axeww", "-o", "pid,ppid,pgid,stat,lstart,command"], {
    env: { PATH: "/bin:/usr/bin", LC_ALL: "C" },
    maxBuffer: 256 << 20,
  });
  return Array.from(stdout.matchAll(PS_ROW), ([, pid, parent, group, started = "", command = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    session: Number(group),
    started,
    marker: MARKER_IN_PS.exec(command)?.[1],
  }));
}

export async function listProcesses(): Promise<ProcessEntry[]> {
  if (!existsSync("/proc/self/stat")) return listWithPs();
  return (namesIn("/proc") ?? []).filter((name) => /^\d+$/.test(name)).flatMap(fromProc);
}
