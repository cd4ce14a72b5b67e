/** `triage` of 10,000 tickets that are new to their home, in turns with 1,000. One in fifty is a duplicate. */
import { ratio } from "./tools/figures.js";

const ROUNDS = 3;
const VOCABULARY = 3000;

/** Some words are far more common than others, as in real tickets. */
function wordsOf(seed, length) {
  let state = seed + 1;
  const next = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  return Array.from({ length: length + 3 }, () => `w${Math.floor(next() ** 2 * VOCABULARY)}`)
    .slice(3)
    .join(" ");
}

function ticketOf(number) {
  const subject = number % 50 === 49 ? number - 7 : number;
  return `---
tests: [test/part-${number}.test.js]
files: [src/part-${number}.js]
---
# ${wordsOf(subject, 6)}

Size: ${number % 2 ? "Small" : "Medium"}
Complexity: Low
Uncertainty: Known

Steps to reproduce: ${wordsOf(subject + 1e6, 20 + (subject % 150))}

## Acceptance criteria
- C1: ${wordsOf(number + 2e6, 8)}
`;
}

const timeOf = (bench, tickets) =>
  bench.apart(async (part) => {
    const home = part.home();
    for (let number = 0; number < tickets; number++) home.write(`tickets/${number}.md`, ticketOf(number));
    // Starting the host costs the same for both, and would flatter the ratio.
    await home.timed(["calibration"]);
    const { ms, answer } = await home.timed(["triage", "tickets"]);
    const named = answer.rows.filter(({ duplicates }) => duplicates.length > 0).length;
    if (answer.rows.length !== tickets || named !== tickets / 25)
      throw new Error(`${named} of ${answer.rows.length} tickets were named as duplicates`);
    return ms;
  });

export async function run(bench) {
  const [times, against] = [[], []];
  while (times.length < ROUNDS) {
    against.push(await timeOf(bench, 1000));
    times.push(await timeOf(bench, 10_000));
  }
  return [ratio("`triage` of 10,000 tickets", { times, against, of: "1,000", bound: 12 })];
}
