/** Seeded draws, so that a statistical test gives the same answer every time. */
export function draws(seed) {
  let state = seed;
  const uniform = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, around: (median, logSd) => median * Math.exp(logSd * normal()) };
}
