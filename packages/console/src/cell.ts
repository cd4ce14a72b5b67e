import { useLayoutEffect, useState } from "preact/hooks";

/** A value outside any component, which components and plain code can both watch. */
export class Cell<Value> {
  #value: Value;
  readonly #watchers = new Set<() => void>();

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set(value: Value): void {
    if (value === this.#value) return;
    this.#value = value;
    for (const watcher of this.#watchers) watcher();
  }

  /** Gives the function that ends the watch. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }
}

export function useCell<Value>(cell: Cell<Value>): Value {
  const [, hold] = useState(cell.value);
  useLayoutEffect(() => cell.watch(() => hold(cell.value)), [cell]);
  return cell.value;
}
