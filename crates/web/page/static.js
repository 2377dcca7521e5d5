// The page, with its engine in two workers. One has the weights and searches. The other does all else,
// and so waits neither for a search nor for the weights to arrive.

import { start } from "./app.js";
import { byId } from "./dom.js";
import { decode, encode, Lost, Refusal } from "./notice.js";

/** How long a search that is no longer wanted may go on. Only ending its worker can stop it, and that loses its table. */
const GRACE = 300;

class Handler {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{ resolve: (json: string) => void, reject: (error: Error) => void }[]} */
  #waiting = [];

  /**
   * @param {{ module: WebAssembly.Module, script: string }} engine
   * @param {ArrayBuffer} request
   * @returns {Promise<string>}
   */
  answer({ module, script }, request) {
    if (!this.#worker) {
      this.#worker = new Worker(script, { type: "module" });
      this.#worker.onmessage = ({ data }) => this.#waiting.shift()?.resolve(data);
      this.#worker.onerror = (event) => {
        event.preventDefault();
        this.end(new Refusal(`The engine has failed: ${event.message ?? "it cannot be loaded"}.`));
      };
      this.#worker.postMessage(module);
    }
    this.#worker.postMessage(request, [request]);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {Error} reason */
  end(reason) {
    // Its last events must not be taken for the next worker's.
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.blob();
}

/**
 * Loads at the first call, and again only after a failure.
 * @template Result
 * @param {() => Promise<Result>} load
 */
function once(load) {
  /** @type {Promise<Result> | null} */
  let loading = null;
  return () => {
    loading ??= load().catch((error) => {
      loading = null;
      throw error instanceof Lost ? error : new Lost(`The engine could not be loaded (${error.message}).`);
    });
    return loading;
  };
}

const parts = once(async () => {
  const names = ["engine.bin", "engine.json", "engine.js", "worker.js"];
  const [code, manifest, bindings, worker] = await Promise.all(names.map(download));
  // As one module in memory, so that a worker can be replaced without the network.
  const source = [bindings, "\n", (await worker.text()).replace(/^import .*$/m, "")];
  const script = URL.createObjectURL(new Blob(source, { type: "text/javascript" }));
  /** @type {[offset: number, length: number][]} */
  const places = JSON.parse(await manifest.text());
  return { code, places, script };
});

/**
 * Puts the weights back into the module, or else zeros.
 * @param {Blob} [weights]
 */
async function compile(weights) {
  const { code, places, script } = await parts();
  /** @type {BlobPart[]} */
  const pieces = [];
  let [inCode, inWeights] = [0, 0];
  for (const [offset, length] of places) {
    pieces.push(
      code.slice(inCode, offset - inWeights),
      weights?.slice(inWeights, inWeights + length) ?? new ArrayBuffer(length),
    );
    [inCode, inWeights] = [offset - inWeights, inWeights + length];
  }
  const module = await WebAssembly.compile(await new Blob([...pieces, code.slice(inCode)]).arrayBuffer());
  return { module, script };
}

const light = once(() => compile());
const whole = once(async () => ((await parts()).places.length > 0 ? compile(await download("weights.bin")) : light()));
const [quick, searching] = [new Handler(), new Handler()];
/** The end of the last search that was asked for. @type {Promise<unknown>} */
let turn = light()
  .then(whole)
  .catch(() => null);

/**
 * @param {Blob} request
 * @param {AbortSignal} signal
 */
async function search(request, signal) {
  const [engine, bytes] = [await whole(), await request.arrayBuffer()];
  signal.throwIfAborted();
  let timer = 0;
  const stop = () => {
    timer = setTimeout(() => searching.end(signal.reason), GRACE);
  };
  signal.addEventListener("abort", stop);
  return searching.answer(engine, bytes).finally(() => {
    signal.removeEventListener("abort", stop);
    clearTimeout(timer);
  });
}

start({
  ask: async (request, file) => decode(await quick.answer(await light(), await encode(request, file).arrayBuffer())),
  async search(request, signal) {
    const waiting = setTimeout(() => byId("downloading").toggleAttribute("hidden", false), GRACE);
    await whole().finally(() => {
      clearTimeout(waiting);
      byId("downloading").hidden = true;
    });
    const answer = turn.then(() => search(encode(request), signal));
    turn = answer.catch(() => null);
    return decode(await answer);
  },
});
