/** A request that the gateway refused, or that could not reach it. The message names the cause. */
export class OutturnError extends Error {
  override readonly name = "OutturnError";
  /** The HTTP status, or 0 where there was no answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}
