import type { Verdict } from "./launcher.ts";
import { type ApiError, judgeApiError } from "./verdicts.ts";

/** A short limit is left to the CLI, because ending an agent loses its context. */
const MAX_WAIT_MS = 30_000;
/** A login that has expired is refused once, and then renewed. */
const MAX_REFUSALS = 2;

/** Watches a CLI retry one request, to tell when it need not go on. */
export class Retries {
  /** Set once the retries are in vain. */
  verdict: Verdict | undefined;
  #sinceMs: number | undefined;
  #refusals = 0;

  retrying(error: ApiError): void {
    const verdict = judgeApiError(error);
    const nowMs = Date.now();
    this.#sinceMs ??= nowMs;
    if (verdict.kind === "fatal" && ++this.#refusals >= MAX_REFUSALS) this.verdict = verdict;
    if (verdict.kind === "limited" && (verdict.resetsAtMs ?? nowMs) - this.#sinceMs > MAX_WAIT_MS)
      this.verdict = verdict;
  }

  answered(): void {
    this.verdict = undefined;
    this.#sinceMs = undefined;
    this.#refusals = 0;
  }
}
