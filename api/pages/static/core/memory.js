// What this browser keeps between visits. Without storage the page works, and forgets.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`hongo ${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(`hongo ${key}`);
    else localStorage.setItem(`hongo ${key}`, JSON.stringify(value));
  } catch {
    // Storage is full or barred.
  }
}
