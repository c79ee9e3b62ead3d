import { asJson, isNotFound, post, release, request, upload } from "./api.js";
import { byId, showError } from "./dom.js";
import { readFrames } from "./frames.js";
import { claim, latestWork, note, noteLatestWork, recall } from "./tab-memory.js";

/**
 * @typedef {Record<keyof import("./camera.js").Box, string> | null} Sides
 * @typedef {{id: string, rule: string, states: number, edges: string, board: Sides,
 *   generation: string, earliest: string, population: string, bounds: Sides, selection: Sides,
 *   floating: {box: Sides, rule: string} | null, undo: string | null, redo: string | null,
 *   unsaved: string | null, name: string, comments: string[], hexagonal: boolean,
 *   warnings?: string[]}} State
 * @typedef {Record<string, unknown> | ((state: State) => object)} Fields A function is called when the job starts.
 */

/** This tab's simulation on the server. Its jobs run one after another, in the order asked. */
class Simulation {
  /** @type {State | null} */
  state = null;
  /**
   * Each is told the new state, and the route that led to it. `isDescribed` says that the name, the
   * comments and the rule may be new too.
   * @type {((state: State, route: string, isDescribed: boolean) => void)[]}
   */
  listeners = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  #cancellations = 0;
  /** @type {Promise<boolean> | null} */
  #reopening = null;

  constructor() {
    addEventListener("pagehide", () => this.state && release(`life/${this.state.id}`));
  }

  /**
   * Takes up the tab's own work; or else that of the last tab, unless the server was given a
   * pattern; or else the server's first pattern. Returns whether it was the tab's own.
   * @param {boolean} hasFirstPattern
   */
  start(hasFirstPattern) {
    return this.#enqueue(async () => {
      const own = recall("work");
      const latest = hasFirstPattern ? null : latestWork();
      try {
        // A tab that was duplicated, or a second server, works on a copy.
        if (own) {
          await ((await claim(own, 1000)) ? this.#keep(own) : this.#create({ entry: own }));
          return true;
        }
        if (latest && !latest.isOnThisPort) await this.#create({ entry: latest.id });
        else if (latest && (await claim(latest.id))) await this.#keep(latest.id);
      } catch (error) {
        if (!isNotFound(error)) showError(error);
      }
      if (!this.state) await this.#create({ first: "1" });
      return false;
    });
  }

  /** @param {Record<string, string>} query */
  async #create(query) {
    const { id, warnings } = await upload("life", query);
    await claim(id);
    await this.#keep(id, warnings);
  }

  /** @param {string} id @param {string[]} [warnings] */
  async #keep(id, warnings) {
    const state = await post(`life/${id}/keep`);
    note("work", id);
    this.#accept({ ...state, warnings }, "keep");
  }

  /** @param {Partial<State>} answer @param {string} route */
  #accept(answer, route) {
    const state = /** @type {State} */ ({ ...this.state, warnings: [], ...answer });
    this.state = state;
    if (state.undo && route !== "frames") noteLatestWork(state.id);
    for (const listener of this.listeners) listener(state, route, "comments" in answer);
  }

  /**
   * If the server has lost the simulation, as in a restart, it is opened again and asked once more.
   * @param {string} method @param {string} route @param {BodyInit} [body]
   */
  async request(method, route, body) {
    const send = () => request(method, `life/${this.state?.id}${route && "/"}${route}`, body);
    try {
      return await send();
    } catch (error) {
      if (!isNotFound(error)) throw error;
      this.#reopening ??= this.#reopen().finally(() => (this.#reopening = null));
      if (!(await this.#reopening) && method !== "GET")
        throw new Error("The server was restarted; try that again.");
      return send();
    }
  }

  /** Work that was never changed was never saved, so then it starts anew and returns false. */
  async #reopen() {
    try {
      await this.#keep(this.state?.id ?? "");
      return true;
    } catch (error) {
      if (!isNotFound(error)) throw error;
      await this.#create({ first: "1" });
      return false;
    }
  }

  /** @param {string} route @param {Fields} fields */
  #post(route, fields) {
    const state = /** @type {State} */ (this.state);
    return this.request(
      "POST",
      route,
      asJson(typeof fields === "function" ? fields(state) : fields),
    );
  }

  /**
   * A job that answers with the new state. Like all jobs, it gives undefined if it is cancelled.
   * @param {string} route @param {Fields} fields
   */
  change(route, fields = {}, isInBackground = false) {
    return this.#change(route, () => this.#post(route, fields), isInBackground);
  }

  /**
   * The same for a job that takes a pattern.
   * @param {string} route @param {Record<string, string>} query @param {Blob | string} [content]
   */
  take(route, query, content) {
    return this.#change(route, () =>
      this.request("POST", `${route}?${new URLSearchParams(query)}`, content),
    );
  }

  /** @param {string} route @param {() => Promise<Response>} send */
  #change(route, send, isInBackground = false) {
    return this.#job(route, isInBackground, async () => {
      const answer = await (await send()).json();
      this.#accept(answer, route);
      return answer;
    });
  }

  /**
   * A job that answers with something else.
   * @param {string} route @param {Fields} fields
   */
  ask(route, fields = {}, isInBackground = false) {
    return this.#job(route, isInBackground, () => this.#post(route, fields));
  }

  /**
   * Takes some steps. The state knows nothing of them until each is passed to `showFigures`.
   * @param {object} fields @param {import("./camera.js").Viewport} viewport
   */
  playFrames(fields, viewport) {
    return this.#job("frames", false, async () => {
      const answer = await this.#post("frames", { ...fields, ...viewport });
      return readFrames(await answer.arrayBuffer(), viewport);
    });
  }

  /** @param {import("./frames.js").Frame} frame */
  showFigures({ figures }) {
    this.#accept({ ...figures, undo: "run", redo: null }, "frames");
  }

  /**
   * The state on the server, without waiting for any job.
   * @returns {Promise<State & {progress: number | null}>}
   */
  async look() {
    return (await this.request("GET", "")).json();
  }

  /**
   * Learns the state after a job that does not answer with it.
   * @param {string} route What the listeners are told.
   */
  catchUp(route) {
    return this.#job(route, false, async () => this.#accept(await this.look(), route));
  }

  get hasJobsWaiting() {
    return this.#waiting > 0;
  }

  /** Resolves once the jobs that have been asked for are over. */
  idle() {
    return this.#queue;
  }

  /** Stops the running job, and drops the runs that wait. */
  cancel() {
    ++this.#cancellations;
  }

  /** @template T @param {() => Promise<T>} task */
  #enqueue(task) {
    ++this.#waiting;
    const result = this.#queue.then(() => (--this.#waiting, task()));
    this.#queue = result.catch(() => {});
    return result;
  }

  /**
   * A job in the background gives way to any other.
   * @template T @param {string} route @param {boolean} isInBackground @param {() => Promise<T>} task
   */
  #job(route, isInBackground, task) {
    const isRun = route === "advance" || route === "frames";
    let cancellations = this.#cancellations;
    const isCancelled = () =>
      cancellations !== this.#cancellations || (isInBackground && this.#waiting > 0);
    return this.#enqueue(async () => {
      if (!isRun) cancellations = this.#cancellations;
      if (!this.state || (isRun && isCancelled())) return undefined;
      let isOver = false;
      const watch = async () => {
        byId("working").hidden = false;
        // It asks again at each tick, as a first request may overtake the job.
        if (isCancelled()) await this.request("POST", "cancel");
        const { progress } = await this.look();
        if (!isOver) byId("progress").setAttribute("value", String(progress ?? 0));
      };
      const watcher = setInterval(() => watch().catch(() => {}), 250);
      try {
        return await task();
      } catch (error) {
        // A step that ran out of memory has still moved on.
        const now = await this.look().catch(() => null);
        if (now) this.#accept(now, isRun ? "advance" : "failure");
        if (!isCancelled()) throw error;
      } finally {
        isOver = true;
        clearInterval(watcher);
        byId("working").hidden = true;
        byId("progress").removeAttribute("value");
      }
    });
  }
}

export const simulation = new Simulation();
