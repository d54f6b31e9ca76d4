// The compressed files that make up Python: fetched beside a hosted page, or read out of the single file.
import { byId } from "./dom.js";

/** @type {{ folder: string | null, sizes: Record<string, number> }} */
export const release = JSON.parse(byId("release").textContent);
const STALLED_MS = 30_000;
/** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
const loaded = new Map();

/** @param {string} name */
async function embedded(name) {
  return Uint8Array.fromBase64(byId(name).textContent);
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} arrived
 */
async function fetched(name, arrived) {
  const stall = new AbortController();
  const watch = () => setTimeout(() => stall.abort(new Error(`${name} stopped arriving`)), STALLED_MS);
  let timer = watch();
  try {
    const response = await fetch(`${release.folder}/${name}`, { signal: stall.signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for ${name}`);
    const bytes = new Uint8Array(release.sizes[name]);
    const reader = response.body.getReader();
    let length = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      bytes.set(chunk.value, length);
      length += chunk.value.length;
      arrived(chunk.value.length);
      clearTimeout(timer);
      timer = watch();
    }
    if (length !== bytes.length) throw new Error(`${name} is incomplete`);
    return bytes;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} arrived
 */
export function asset(name, arrived = () => {}) {
  const bytes = loaded.get(name) ?? (release.folder ? fetched(name, arrived) : embedded(name));
  loaded.set(name, bytes);
  return bytes;
}

/** @param {string} name */
export function forgetAsset(name) {
  loaded.delete(name);
}

/** After a failure, so that a retry gets every file anew. */
export function forgetAssets() {
  loaded.clear();
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export function inflatedText(bytes) {
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).text();
}

/** Only from the offline store: on a first visit it would cost more time than it saves. */
export async function storedSnapshot() {
  if (!release.folder || !navigator.serviceWorker?.controller) return undefined;
  return (await caches.match(`${release.folder}/snapshot`))?.arrayBuffer();
}
