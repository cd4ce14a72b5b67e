/** The standard normal distribution. */

export const Z80 = 0.841_621_233_572_914_3;

export const density = (z: number): number => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

/** The mean of the part that lies above `z`, by Abramowitz and Stegun's 26.2.17, and far out by its continued fraction. */
export function meanAbove(z: number): number {
  if (z < 0) return density(z) / (1 - shareAbove(-z));
  if (z > 3) return z + 1 / (z + 2 / (z + 3 / (z + 4 / (z + 5 / z))));
  const t = 1 / (1 + 0.231_641_9 * z);
  return (
    1 / (t * (0.319_381_53 + t * (-0.356_563_782 + t * (1.781_477_937 + t * (-1.821_255_978 + t * 1.330_274_429)))))
  );
}

export const shareAbove = (z: number): number => (z < 0 ? 1 - shareAbove(-z) : density(z) / meanAbove(z));
