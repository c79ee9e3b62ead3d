import { get, post, release, upload } from "./api.js";
import { byId } from "./dom.js";

/**
 * @typedef {import("./camera.js").Box} Box
 * @typedef {{id: string, rule: string, states: number, edges: string, board: Box | null,
 *   generation: string, earliest: string, population: string, bounds: Box | null}} State
 * @typedef {State & {name: string, comments: string[], warnings: string[]}} Opened
 */

/** This tab's simulation on the server. Its jobs run one after another, in the order asked. */
export class Simulation {
  /** @type {State | null} */
  state = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #cancellations = 0;

  constructor() {
    addEventListener("pagehide", () => this.state && release(this.path));
  }

  get path() {
    return `life/${this.state?.id}`;
  }

  /**
   * Keeps the old pattern if the new one cannot be read.
   * @param {Record<string, string>} query @param {Blob | string} [content]
   * @returns {Promise<Opened>}
   */
  open(query, content) {
    this.cancel();
    return this.#enqueue(async () => {
      const opened = await upload("life", query, content);
      if (this.state) release(this.path);
      return (this.state = opened);
    });
  }

  /** @param {string} route @param {(state: State) => object} fields Made when the job starts. */
  change(route, fields) {
    return this.#job(async (state) => {
      try {
        this.state = await post(`${this.path}/${route}`, fields(state));
      } catch (error) {
        // A step that ran out of memory has still moved on.
        this.state = await get(this.path).catch(() => state);
        throw error;
      }
    });
  }

  /** @returns {Promise<Record<string, string | number> | undefined>} */
  analyse() {
    const cancellations = this.#cancellations;
    return this.#job(() => post(`${this.path}/analyse`)).catch((error) => {
      if (cancellations === this.#cancellations) throw error;
    });
  }

  /** Stops the running job, and drops those that wait. */
  cancel() {
    ++this.#cancellations;
  }

  /** @template T @param {() => Promise<T>} task */
  #enqueue(task) {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** @template T @param {(state: State) => Promise<T>} task */
  #job(task) {
    const cancellations = this.#cancellations;
    const isCancelled = () => cancellations !== this.#cancellations;
    return this.#enqueue(async () => {
      if (!this.state || isCancelled()) return undefined;
      const watcher = setInterval(() => this.#watch(isCancelled()).catch(() => {}), 250);
      try {
        return await task(this.state);
      } finally {
        clearInterval(watcher);
        byId("working").hidden = true;
      }
    });
  }

  /**
   * Asks again at each tick, as a first request may overtake the job.
   * @param {boolean} cancels
   */
  async #watch(cancels) {
    byId("working").hidden = false;
    if (cancels) await post(`${this.path}/cancel`);
    byId("progress").setAttribute("value", (await get(this.path)).progress ?? 0);
  }
}
