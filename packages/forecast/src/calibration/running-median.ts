/** An exact median at a logarithmic cost a value: two min-heaps, with the lower half negated. */
export interface RunningMedian {
  readonly lower: number[];
  readonly upper: number[];
}

export const emptyMedian = (): RunningMedian => ({ lower: [], upper: [] });

const at = (heap: readonly number[], index: number): number => heap[index] ?? Infinity;

function push(heap: number[], value: number): void {
  let index = heap.length;
  for (; index > 0 && at(heap, (index - 1) >> 1) > value; index = (index - 1) >> 1) {
    heap[index] = at(heap, (index - 1) >> 1);
  }
  heap[index] = value;
}

/** Adds `value`, then takes out the least. */
function exchange(heap: number[], value: number): number {
  const least = at(heap, 0);
  if (value <= least) return value;
  let index = 0;
  for (;;) {
    const child = 2 * index + (at(heap, 2 * index + 1) <= at(heap, 2 * index + 2) ? 1 : 2);
    if (at(heap, child) >= value) break;
    heap[index] = at(heap, child);
    index = child;
  }
  heap[index] = value;
  return least;
}

export function addValue({ lower, upper }: RunningMedian, value: number): void {
  if (lower.length === upper.length) push(upper, -exchange(lower, -value));
  else push(lower, -exchange(upper, value));
}

export const countOf = ({ lower, upper }: RunningMedian): number => lower.length + upper.length;

export const medianOf = ({ lower, upper }: RunningMedian): number =>
  lower.length === upper.length ? (at(upper, 0) - at(lower, 0)) / 2 : at(upper, 0);
