const MOST_REMEMBERED = 4000;

/** Caches a function of a string. Class names and labels repeat on every card of a page. */
export function remember<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      known.set(key, compute(key));
    }
    return known.get(key) as T;
  };
}
