import type { Suggestion } from "@outturn/contracts/queries/planning";
import { Notes, Sentence } from "../parts/layout.tsx";
import { Status } from "../parts/status.tsx";

export function Suggestions({ rows }: { rows: readonly Suggestion[] }) {
  if (rows.length === 0)
    return (
      <p class="about">
        There is no past work to replay yet. <a href="/plan">Price a plan</a> instead.
      </p>
    );
  return (
    <div>
      {rows.map((row) => (
        <details key={row.setting} class="suggestion">
          <summary>
            <Status state={row.verdict} />
            <span>
              <Sentence text={row.summary} />
            </span>
          </summary>
          <Notes
            notes={[...row.for.map((reason) => `For: ${reason}`), ...row.against.map((reason) => `Against: ${reason}`)]}
          />
        </details>
      ))}
    </div>
  );
}
