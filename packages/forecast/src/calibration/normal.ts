/** The standard normal distribution. */

export const Z80 = 0.841_621_233_572_914_3;
