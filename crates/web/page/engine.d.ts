// What wasm-bindgen writes for `src/worker.rs`.

export function initSync(options: { module: WebAssembly.Module }): void;
export function answer(request: Uint8Array): string;
