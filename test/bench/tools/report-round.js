const LATER_REPORTS = 5;

/** In a new home: the first report with its import, then later ones, which must each see a call written just before. */
export const reportRound = (bench, corpus) =>
  bench.apart(async (own) => {
    const home = own.home();
    const imported = await home.timed(["import", corpus.folder]);
    const first = await home.timed(["cost"]);
    corpus.check(first.answer);
    const laterMs = [];
    while (laterMs.length < LATER_REPORTS) {
      corpus.addLiveCall();
      const later = await home.timed(["cost"]);
      corpus.check(later.answer);
      laterMs.push(later.ms);
    }
    return { firstMs: imported.ms + first.ms, laterMs, peaks: await home.peaks() };
  });

export const firstTimes = (rounds) => rounds.map((round) => round.firstMs);
export const laterTimes = (rounds) => rounds.flatMap((round) => round.laterMs);

export const highestPeaks = (rounds) =>
  Object.fromEntries(
    Object.keys(rounds[0].peaks).map((name) => [name, Math.max(...rounds.map(({ peaks }) => peaks[name]))]),
  );
