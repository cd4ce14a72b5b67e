/** Threads that read a list of jobs. They run ahead of the log by a bounded number of readings, and then wait. */
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Job, Reading } from "./read-job.ts";
import type { ThreadData } from "./reader-thread.ts";

const THREADS_FROM_BYTES = 8 << 20;
const MAX_THREADS = 4;
const MAX_UNTAKEN_READINGS = 256;

export const paysForThreads = (jobs: readonly Job[]): boolean =>
  jobs.reduce((sum, job) => sum + job.bytes, 0) >= THREADS_FROM_BYTES;

const sharedCounter = (value: number) => new Int32Array(new SharedArrayBuffer(4)).fill(value);

export class ThreadPool {
  /** Called when a reading arrives or a thread ends. */
  onChange: (() => void) | undefined;
  running: number;
  crash: unknown;
  readonly jobs: readonly Job[];
  readonly #credit = sharedCounter(MAX_UNTAKEN_READINGS);
  readonly #threads: Worker[];
  #arrived: Reading[] = [];

  constructor(jobs: readonly Job[]) {
    const workerData: ThreadData = { jobs, nextJob: sharedCounter(0), credit: this.#credit };
    this.jobs = jobs;
    this.running = Math.min(availableParallelism(), MAX_THREADS, jobs.length);
    this.#threads = Array.from({ length: this.running }, () => this.#start(workerData));
  }

  /** All that has arrived, each file's in order. */
  take(): Reading[] {
    const taken = this.#arrived;
    this.#arrived = [];
    Atomics.add(this.#credit, 0, taken.length);
    Atomics.notify(this.#credit, 0);
    return taken;
  }

  async stop(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => thread.terminate()));
  }

  #start(workerData: ThreadData): Worker {
    return new Worker(new URL("./reader-thread.js", import.meta.url), { workerData })
      .on("message", (reading: Reading) => {
        this.#arrived.push(reading);
        this.onChange?.();
      })
      .on("error", (error: unknown) => (this.crash = error))
      .on("exit", () => {
        this.running--;
        this.onChange?.();
      });
  }
}
