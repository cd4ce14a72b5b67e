/** Exporting may start a Jaeger, so it waits for a click. */
import { useState } from "preact/hooks";
import type { Traced } from "@outturn/contracts/queries/tracer";
import { ask } from "../gateway/ask.ts";
import { Sentence } from "../parts/layout.tsx";

export function TraceLink({ run }: { run: string }) {
  const [state, setState] = useState<{ isBusy?: boolean; exported?: Traced; error?: string }>({});
  const { isBusy = false, exported, error } = state;
  async function exportTrace() {
    if (isBusy) return;
    setState({ isBusy: true });
    try {
      setState({ exported: await ask("trace", { run }) });
    } catch (cause) {
      setState({ error: (cause as Error).message });
    }
  }
  return (
    <>
      <span role="status">
        {error && (
          <span class="over">
            <Sentence text={error} />
          </span>
        )}
        {exported?.url && (
          <a href={exported.url} target="_blank" rel="noreferrer">
            Open the trace ↗
          </a>
        )}
        {exported?.url === null && (
          <>
            Sent to your collector as trace <code>{exported.traceId}</code>
          </>
        )}
      </span>
      <button type="button" onClick={() => void exportTrace()}>
        {isBusy ? "Exporting…" : "Export the trace"}
      </button>
    </>
  );
}
