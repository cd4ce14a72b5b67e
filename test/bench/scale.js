/** Reports on 10 GB, against our own on 1 GB. */
import { Corpus, GIGABYTE } from "./tools/corpus.js";
import { memory, ratio } from "./tools/figures.js";
import { firstTimes, highestPeaks, laterTimes, reportRound } from "./tools/report-round.js";

export async function run(bench) {
  const corpus = await new Corpus(bench).growTo(GIGABYTE);
  const small = [];
  while (small.length < 3) small.push(await reportRound(bench, corpus));
  const large = [await reportRound(bench, await corpus.growTo(10 * GIGABYTE))];
  return [
    ratio("First report on 10 GB", { times: firstTimes(large), against: firstTimes(small), of: "1 GB", bound: 11 }),
    ratio("Later report on 10 GB", { times: laterTimes(large), against: laterTimes(small), of: "1 GB", bound: 2 }),
    memory("Memory on 10 GB", highestPeaks(large), 900),
  ];
}
