/** A session's calls mostly come in order, and alike. The built-in ways to sort and group cost as much for them as for any. */

/** As `Map.groupBy`. */
export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  let lastKey: Key | undefined;
  let group: Item[] | undefined;
  for (const item of items) {
    const key = keyOf(item);
    if (!group || key !== lastKey) {
      group = groups.get(key) ?? [];
      groups.set(key, group);
      lastKey = key;
    }
    group.push(item);
  }
  return groups;
}

/** As `toSorted`, but items that are already in order are given back themselves. */
export function inOrder<Item>(items: readonly Item[], compare: (a: Item, b: Item) => number): readonly Item[] {
  for (let at = 1; at < items.length; at++)
    if (compare(items[at - 1] as Item, items[at] as Item) > 0) return items.toSorted(compare);
  return items;
}
