/** A made-up fortnight of work on a shop: Claude Code's transcripts, and an estimate for each session that was too low. */

const DAY_MS = 86_400_000;
const TURN_MS = 21_000;

/** Days before today, model, and turns. */
const SESSIONS = [
  [13, "claude-sonnet-4-6", 34],
  [12, "claude-sonnet-4-6", 52],
  [12, "claude-opus-4-6", 41],
  [10, "claude-sonnet-4-6", 28],
  [9, "claude-opus-4-6", 77],
  [6, "claude-sonnet-4-6", 45],
  [5, "claude-sonnet-4-6", 38],
  [5, "claude-haiku-4-5", 22],
  [3, "claude-sonnet-4-6", 61],
  [2, "claude-opus-4-6", 36],
  [2, "claude-sonnet-4-6", 43],
  [1, "claude-sonnet-4-6", 49],
] as const;

export interface SampleSession {
  readonly id: string;
  readonly transcript: string;
  readonly events: readonly object[];
}

function sampleSession(id: string, model: string, turns: number, startMs: number): SampleSession {
  const timeAt = (turn: number) => new Date(startMs + turn * TURN_MS).toISOString();
  const shared = { sessionId: id, cwd: "/sample/shop" };
  const lines: object[] = [
    { ...shared, type: "user", timestamp: timeAt(0), message: { role: "user", content: "A sample task." } },
  ];
  const calls = [];
  for (let turn = 1, cached = 0; turn <= turns; turn++) {
    const written = turn === 1 ? 19_000 : 600 + ((turn * turns * 97) % 1700);
    const usage = {
      input_tokens: 4,
      cache_read_input_tokens: cached,
      cache_creation_input_tokens: written,
      output_tokens: 150 + ((turn * 263) % 700),
    };
    const content = [
      { type: "tool_use", id: `toolu_${id}_${turn}`, name: turn > turns / 3 ? "Edit" : "Read", input: {} },
    ];
    const message = { id: `msg_${id}_${turn}`, role: "assistant", model, content, usage };
    lines.push({ ...shared, type: "assistant", timestamp: timeAt(turn), message });
    calls.push({ id: message.id, time: timeAt(turn), model, tokens: {} });
    cached += written;
  }
  const attempt = `${id}/1`;
  const estimate = { peakContextTokens: { p50: 38_000, p80: 61_000 } };
  return {
    id,
    transcript: lines.map((line) => `${JSON.stringify(line)}\n`).join(""),
    events: [
      {
        type: "outturn.budget.estimated.v1",
        data: { attempt, shape: "impl", arm: { harness: "claude", model }, estimate },
      },
      { type: "outturn.usage.observed.v1", data: { harness: "claude", session: id, attempt, calls } },
      { type: "outturn.attempt.ended.v1", data: { attempt, outcome: "succeeded" } },
    ],
  };
}

export const sampleSessions = (nowMs: number): SampleSession[] =>
  SESSIONS.map(([daysAgo, model, turns], index) =>
    sampleSession(`sample-${index + 1}`, model, turns, nowMs - daysAgo * DAY_MS + index * 60_000),
  );
