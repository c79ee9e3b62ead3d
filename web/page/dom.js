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

/** @param {HTMLElement} button */
export const isPressed = (button) => button.getAttribute("aria-pressed") === "true";

/** @param {HTMLElement} button @param {boolean} pressed */
export const setPressed = (button, pressed) => button.setAttribute("aria-pressed", String(pressed));

let noticeTimer = 0;

/**
 * Says for a moment that something was done.
 * @param {string} text
 */
export function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").textContent = ""), 2000 + 40 * text.length);
}

/**
 * The text may still be on its way. A browser allows the copy only if it begins at the click.
 * @param {string | Promise<string>} text
 */
export async function copyText(text) {
  const blob = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
  const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const [made, copied] = await Promise.allSettled([blob, written]);
  if (made.status === "rejected") throw made.reason;
  if (copied.status === "rejected")
    throw new Error("The browser does not let this page use the system's clipboard.");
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

/** @param {string} selector @param {(button: HTMLElement) => unknown} action */
export function onEach(selector, action) {
  for (const button of all(selector))
    button.addEventListener("click", () => attempt(() => action(button)));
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
 * @returns {string}
 */
export function brief(number) {
  const digits = String(number);
  if (digits.startsWith("-")) return `-${brief(digits.slice(1))}`;
  if (digits.length <= 12) return BigInt(number).toLocaleString("en");
  return `${digits[0]}.${digits.slice(1, 4)}e${digits.length - 1}`;
}

/** @param {bigint | string | number} count @param {string} noun */
export const counted = (count, noun) =>
  `${BigInt(count).toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
