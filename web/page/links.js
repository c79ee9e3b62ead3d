// Links to what a view shows: "#VIEW?v=1&NAME=VALUE...". All is after the "#", so no server sees it.

const VERSION = "1";

/** @param {string} view @param {Record<string, string>} values */
export const linkTo = (view, values) =>
  `${location.origin}/#${view}?${new URLSearchParams({ v: VERSION, ...values })}`;

export const viewInAddress = () => location.hash.slice(1).split("?")[0];

/** The values of the link that was followed, if any. */
export function valuesInAddress() {
  const values = new URLSearchParams(location.hash.split("?")[1]);
  if (!values.has("v")) return null;
  if (values.get("v") !== VERSION)
    throw new Error("This link is from a later Gladder; use a newer one.");
  return values;
}

/** Leaves only the view in the address, so that a reload does not follow the link again. */
export const forgetLink = () => history.replaceState(null, "", `#${viewInAddress()}`);

/**
 * The part after the address, if the text is a link from any viewer, whatever its port.
 * @param {string} text
 */
export const hashInLink = (text) => text.trim().match(/^https?:\/\/[^\s#]*(#\w+\?v=\S+)$/)?.[1];

/** @param {Blob} blob @param {"CompressionStream" | "DecompressionStream"} kind */
const through = (blob, kind) =>
  new Response(
    /** @type {any} */ (blob.stream()).pipeThrough(
      new /** @type {any} */ (window)[kind]("deflate"),
    ),
  );

/**
 * Deflated, in base64 for URLs.
 * @param {Blob} content
 */
export async function pack(content) {
  const bytes = new Uint8Array(await through(content, "CompressionStream").arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
export async function unpack(text) {
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return through(
    new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]),
    "DecompressionStream",
  ).blob();
}
