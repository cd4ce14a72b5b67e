/** What a benchmark gives: a value, the bound that it must not pass, and the measurements behind it. */

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const time = (ms) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`);

/** The median of some times in milliseconds, over the median of others. */
export function ratio(work, { times, against, of, bound }) {
  const value = median(times) / median(against);
  const measured = `${time(median(times))} against ${time(median(against))}`;
  return { work, value, bound, figure: `${value.toFixed(2)} x ${of}`, unit: "x", measured };
}

/** `peaks` holds megabytes by process. Their sum is at least what the processes ever held at one moment. */
export function memory(work, peaks, bound) {
  const parts = Object.entries(peaks);
  const value = parts.reduce((sum, [, megabytes]) => sum + megabytes, 0);
  const measured = parts.map(([name, megabytes]) => `${name} ${Math.round(megabytes)}`).join(", ");
  return { work, value, bound, figure: `${Math.round(value)} MB`, unit: "MB", measured };
}

/** A figure that could not be measured is NaN, and does not hold. */
export const holds = ({ value, bound }) => value <= bound;

export function tableOf(figures) {
  const rows = [
    ["Work", "Figure", "Bound", "Measured"],
    ...figures.map((each) => [
      each.work,
      each.figure,
      `${each.bound} ${each.unit}${holds(each) ? "" : ", MISSED"}`,
      each.measured,
    ]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const rule = widths.map((width) => "-".repeat(width));
  return rows
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`)
    .join("\n");
}
