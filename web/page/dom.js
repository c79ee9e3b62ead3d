// Small helpers. Text reaches the page only as text nodes, never as markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} selector */
export const all = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {unknown} error */
export function showError(error) {
  byId("error-text").textContent = error instanceof Error ? error.message : String(error);
  byId("error").hidden = false;
}

/**
 * Does something that the user asked for, and shows in words why it failed.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  byId("error").hidden = true;
  try {
    await action();
  } catch (error) {
    showError(error);
  }
}

/** @param {string} id @param {() => unknown} action Runs when the control is used. */
export function on(id, action) {
  const element = byId(id);
  const type = { FORM: "submit", BUTTON: "click" }[element.tagName] ?? "change";
  element.addEventListener(type, (event) => {
    event.preventDefault();
    attempt(action);
  });
}

/** @param {string} buttonId @param {string} inputId @param {(file: File) => unknown} action */
export function onFileChosen(buttonId, inputId, action) {
  const input = field(inputId);
  on(buttonId, () => input.click());
  on(inputId, () => {
    const file = input.files?.[0];
    input.value = "";
    return file && action(file);
  });
}

/**
 * "1,234", or "1.268e30" once the digits are too many to read.
 * @param {bigint | string} number
 */
export function brief(number) {
  const digits = String(number);
  if (digits.length <= 12) return BigInt(number).toLocaleString("en");
  return `${digits[0]}.${digits.slice(1, 4)}e${digits.length - 1}`;
}

/** @param {bigint | string | number} count @param {string} noun */
export const counted = (count, noun) =>
  `${BigInt(count).toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
