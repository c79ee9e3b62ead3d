// The server's JSON API, as docs/viewer-api.md describes it.

/** What the server said when it turned a request down. */
export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error */
export const isNotFound = (error) => error instanceof Refusal && error.status === 404;

/**
 * Throws a Refusal with the server's own words if it refuses.
 * @param {string} method
 * @param {string} path
 * @param {BodyInit} [body]
 */
export async function request(method, path, body) {
  const response = await fetch(`/api/${path}`, { method, body }).catch(() => {
    throw new Error("The server does not answer. Is “gladder serve” still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Refusal(
    response.status,
    refusal.error ?? `The server refused with status ${response.status}.`,
  );
}

/** @param {string} path */
export const get = async (path) => (await request("GET", path)).json();

/**
 * Big integers go as strings.
 * @param {object} fields
 */
export const asJson = (fields) =>
  JSON.stringify(fields, (_, value) => (typeof value === "bigint" ? String(value) : value));

/** @param {string} path @param {object} fields */
export const post = async (path, fields = {}) =>
  (await request("POST", path, asJson(fields))).json();

/** @param {string} path @param {Record<string, string>} query @param {Blob | string} [content] */
export const upload = async (path, query, content) =>
  (await request("POST", `${path}?${new URLSearchParams(query)}`, content)).json();

/**
 * Frees something on the server, even as the page closes. Nobody waits to hear how that went.
 * @param {string} path
 */
export function release(path) {
  fetch(`/api/${path}`, { method: "DELETE", keepalive: true }).catch(() => {});
}
