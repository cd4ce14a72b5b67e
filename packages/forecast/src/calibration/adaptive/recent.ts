const MAX_KEYS = 5000;

/** Sets a key, and keeps the map bounded by forgetting the keys that were set longest ago. */
export function setRecent<Value>(map: Map<string, Value>, key: string, value: Value): void {
  map.delete(key);
  map.set(key, value);
  if (map.size <= MAX_KEYS) return;
  for (const old of [...map.keys()].slice(0, MAX_KEYS / 5)) map.delete(old);
}
