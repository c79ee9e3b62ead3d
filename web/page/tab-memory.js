// How a tab finds its work again. The work itself is kept by the server.

const COOKIE = "gladder-work";

/**
 * What this tab noted, which outlasts a reload.
 * @param {"work" | "first" | "view" | "chose-rule"} name
 */
export const recall = (name) => sessionStorage.getItem(name);

/** @param {Parameters<typeof recall>[0]} name @param {string} value */
export const note = (name, value) => sessionStorage.setItem(name, value);

/**
 * Remembers the work for the next new tab. A cookie, unlike other storage, is seen on every port.
 * @param {string} id
 */
export function noteLatestWork(id) {
  document.cookie = `${COOKIE}=${id}.${location.port}; max-age=31536000; samesite=strict`;
}

export function latestWork() {
  const [, id, port] = document.cookie.match(`${COOKIE}=([0-9a-f]+)\\.(\\d*)`) ?? [];
  return id ? { id, isOnThisPort: port === location.port } : null;
}

/**
 * Takes the work for this tab, until it closes. False if another tab has it.
 * @param {string} id
 * @param {number} patience How many milliseconds to wait for that one to let go.
 * @returns {Promise<boolean>}
 */
export function claim(id, patience = 0) {
  const wait = new AbortController();
  setTimeout(() => wait.abort(), patience);
  const options = patience > 0 ? { signal: wait.signal } : { ifAvailable: true };
  return new Promise((resolve) => {
    const hold = (/** @type {unknown} */ lock) => {
      resolve(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(id, options, hold).catch(() => resolve(false));
  });
}
