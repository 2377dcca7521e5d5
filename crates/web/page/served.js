// The page, with its engine in the program that serves it.

import { start } from "./app.js";
import { decode, encode, Lost } from "./notice.js";

const KEPT = "Your game is kept.";

/**
 * @param {string} path
 * @param {Blob | string} body
 */
async function post(path, body) {
  const stopped = () => Promise.reject(new Lost(`The server has stopped. ${KEPT} Run the web command again to go on.`));
  const response = await fetch(path, { method: "POST", body }).catch(stopped);
  if (response.status === 403)
    throw new Lost(`This page is from an earlier run. ${KEPT} Open the new address to go on.`);
  return decode(await response.text().catch(stopped));
}

start({
  ask: async (request, file) => post("ask", encode(request, file)),
  async search(request, signal) {
    signal.throwIfAborted();
    const job = crypto.randomUUID();
    const stop = () => navigator.sendBeacon(`stop?${job}`);
    signal.addEventListener("abort", stop);
    addEventListener("pagehide", stop);
    try {
      return await post(`ask?${job}`, encode(request));
    } catch (error) {
      // Firefox ends a page's requests before it hides the page.
      if (error instanceof Lost) stop();
      throw error;
    } finally {
      signal.removeEventListener("abort", stop);
      removeEventListener("pagehide", stop);
    }
  },
  copies: {
    list: async () => (await post("kept", "")).games,
    keep: (game) => post("keep", JSON.stringify(game)),
  },
});
