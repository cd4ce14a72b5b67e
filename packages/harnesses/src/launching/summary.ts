/** A summary is quoted in later briefs, so it is bounded. Its end is kept, because a verdict stands there. */
const MAX_SUMMARY_CHARS = 32_000;
const CUT = "[The start is left out.]\n";

export const boundedSummary = (text: string): string =>
  text.length <= MAX_SUMMARY_CHARS ? text : CUT + text.slice(CUT.length - MAX_SUMMARY_CHARS).toWellFormed();

/** Gathers text without end in bounded memory. */
export class Summary {
  #text = "";

  add(text: string): void {
    this.#text += text;
    if (this.#text.length > 4 * MAX_SUMMARY_CHARS) this.#text = this.#text.slice(-2 * MAX_SUMMARY_CHARS);
  }

  get text(): string {
    return boundedSummary(this.#text.trim());
  }
}
