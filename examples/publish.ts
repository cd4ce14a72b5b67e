// Run with: OUTTURN_URL=$(outturn console) node publish.ts
import { createClient } from "outturn/client";

const outturn = createClient();
const [attempt, model] = ["example/typescript/1", "claude-sonnet-4-6"];

await outturn.publish({
  type: "outturn.budget.estimated.v1",
  data: { attempt, shape: "impl", arm: { model }, estimate: { peakContextTokens: { p50: 40_000, p80: 60_000 } } },
});

const call = { id: "call-1", time: new Date().toISOString(), model, tokens: { input: 45_000, output: 900 } };
await outturn.publish([
  { type: "outturn.usage.observed.v1", data: { harness: "my-agent", session: attempt, attempt, calls: [call] } },
  { type: "outturn.attempt.ended.v1", data: { attempt, outcome: "succeeded" } },
]);

const { actual, estimate } = (await outturn.attempt({ attempt })).attempt;
console.log(`Peak ${actual.peakContextTokens} of ${estimate?.peakContextTokens?.p80} estimated`);
