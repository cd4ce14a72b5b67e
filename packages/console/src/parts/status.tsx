/** States, always in words as well as in colour. */
import { againstEstimate } from "@outturn/contracts/wording/figures";

const TONES = {
  good: ["succeeded", "merged", "approved", "landed", "passed", "pass", "done", "agent-ready", "winner"],
  busy: ["running", "open"],
  bad: ["failed", "fail", "timed-out", "lost", "blocked", "conflict"],
  warn: [
    "checkpointed",
    "limited",
    "stopped",
    "cancelled",
    "paused",
    "compacted",
    "needs-decision",
    "needs-human",
    "change",
  ],
  idle: ["waiting", "scheduled", "skipped", "leave", "closed"],
};

/** A verdict that a workflow names for itself is plain. */
export const toneOf = (state: string): string =>
  Object.entries(TONES).find(([, states]) => states.includes(state))?.[0] ?? "plain";

export const Status = ({ state }: { state: string }) => <span class={`status ${toneOf(state)}`}>{state}</span>;

export const AgainstEstimate = ({ share }: { share: number | null }) => (
  <span class={share !== null && share >= 0.005 ? "over" : undefined}>{againstEstimate(share)}</span>
);

export interface Stage {
  readonly name: string;
  readonly state: string;
  readonly href?: string | undefined;
}

export const StageStrip = ({ stages }: { stages: readonly Stage[] }) => (
  <ol class="strip" aria-label="Stages">
    {stages.map(({ name, state, href }, index) => {
      const words = (
        <>
          {name}
          <span class="unseen">: {state}</span>
        </>
      );
      return (
        <li key={index} class={toneOf(state)} title={`${name}: ${state}`}>
          {href ? <a href={href}>{words}</a> : <span>{words}</span>}
        </li>
      );
    })}
  </ol>
);
