import { hash } from "node:crypto";

/** Draws that depend only on `names`, so that homes which run side by side do not disturb each other's. */
export function seeded(...names) {
  let drawn = 0;
  const fraction = () => Number.parseInt(hash("sha1", JSON.stringify([...names, drawn++])).slice(0, 12), 16) / 2 ** 48;
  const between = (least, most) => least + Math.floor(fraction() * (most - least + 1));
  return {
    between,
    oneOf: (values) => values[between(0, values.length - 1)],
    shuffled: (values) =>
      values
        .map((value) => ({ value, rank: fraction() }))
        .toSorted((a, b) => a.rank - b.rank)
        .map(({ value }) => value),
  };
}
