/** One huge transcript and one huge line must fit the memory that a gigabyte of ordinary ones does. */
import { MARKER_PREFIX } from "@outturn/contracts/markers";
import { Corpus } from "./tools/corpus.js";
import { memory } from "./tools/figures.js";
import { reportRound } from "./tools/report-round.js";

const BOUND_MEGABYTES = 600;

async function peaksOn(bench, bytes, inMiddle) {
  const corpus = new Corpus(bench);
  await corpus.addTranscript(bytes, inMiddle);
  return (await reportRound(bench, corpus)).peaks;
}

/** The marker has the line parsed whole, and the arrow makes each character take two bytes. */
const hugeLine = (conversation) =>
  conversation.result("toolu_1", `→ ${MARKER_PREFIX} ${"a line of a log\n".repeat(20e6 / 2 / 17)}`);

export async function run(bench) {
  return [
    memory("Memory on a 519 MB transcript", await peaksOn(bench, 519e6), BOUND_MEGABYTES),
    memory("Memory on a 20 MB line", await peaksOn(bench, 21e6, hugeLine), BOUND_MEGABYTES),
  ];
}
