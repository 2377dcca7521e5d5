// The engine in a worker. It is sent its module, and then requests.
// `static.js` puts the text of `engine.js` in place of the import.

import { answer, initSync } from "./engine.js";

addEventListener("message", ({ data }) => {
  if (data instanceof WebAssembly.Module) initSync({ module: data });
  else postMessage(answer(new Uint8Array(data)));
});
