/** Exporting may start a Jaeger, so it waits for a click. */
import { useState } from "preact/hooks";
import { send } from "../gateway/ask.ts";
import { Sentence } from "../parts/layout.tsx";

interface Exported {
  readonly traceId: string;
  readonly url: string | null;
}

export function TraceLink({ run }: { run: string }) {
  const [state, setState] = useState<{ isBusy?: boolean; exported?: Exported; error?: string }>({});
  const { isBusy = false, exported, error } = state;
  async function exportTrace() {
    if (isBusy) return;
    setState({ isBusy: true });
    try {
      const response = await send(`/runs/${encodeURIComponent(run)}/trace`, "{}");
      setState({ exported: (await response.json()) as Exported });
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
