import { claudeTranscript } from "../../packages/harnesses/src/claude/transcript.fixture.js";

/** Writes made-up sessions under `folder`. The first is long enough for several messages, and some have a fork. */
export function writeTranscripts(folder, name, sessions, random) {
  for (let number = 0; number < sessions; number++) {
    const model = random.oneOf(["claude-sonnet-4-6", "claude-opus-4-6"]);
    const session = claudeTranscript({ session: `${name}-${number}`, model }).prompt();
    for (let calls = number === 0 ? 1200 : random.between(1, 12); calls > 0; calls--)
      session.call({ tokens: { input: 3, cacheRead: random.between(1, 90_000), output: random.between(1, 900) } });
    session.writeIn(folder);
    if (number % 10 === 9) session.fork(`${name}-${number}-fork`).prompt().call().writeIn(folder);
  }
  return folder;
}
