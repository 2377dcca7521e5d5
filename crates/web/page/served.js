// The page, with its engine in the program that serves it.

import { start } from "./app.js";
import { decode, encode, Lost } from "./notice.js";

const KEPT = "Your game is kept in this browser.";

/**
 * @param {Blob} body
 * @param {string} job
 */
async function post(body, job) {
  const stopped = () => Promise.reject(new Lost(`The server has stopped. ${KEPT} Run the web command again to go on.`));
  const response = await fetch(`ask?${job}`, { method: "POST", body }).catch(stopped);
  if (response.status === 403)
    throw new Lost(`This page is from an earlier run. ${KEPT} Open the new address to go on.`);
  return decode(await response.text().catch(stopped));
}

start({
  ask: async (request, file) => post(encode(request, file), ""),
  async search(request, signal) {
    signal.throwIfAborted();
    const job = crypto.randomUUID();
    const stop = () => navigator.sendBeacon(`stop?${job}`);
    signal.addEventListener("abort", stop);
    return post(encode(request), job).finally(() => signal.removeEventListener("abort", stop));
  },
});
