// Storage for one tab, which all its pages share. Photos are too large for sessionStorage, so they go to Cache Storage
// encrypted, and only the key goes there. Once the tab has gone, nobody can read what it left.
//
// One page at a time owns it, by a Web Lock. A duplicated tab finds the lock taken, and makes a copy of its own.
import { siteRoot } from "../../runtime/assets.ts";
import { storageEvents } from "../../runtime/download.ts";
import { ignore, Queue } from "../../runtime/queue.ts";

const prefix = `beholder tab ${siteRoot.pathname} `;
const nonceBytes = 12;
const minute = 60_000;
/** Anyone can reopen a closed tab, key and all, so work that was out of sight for so long is not taken up again. */
const expiresAfter = 30 * minute;
/** After so long, any tab frees the space. */
const abandonedAfter = 24 * 60 * minute;

const addressOf = (name: string) => new URL(`tab/${name}`, siteRoot).href;
const lastSeen = addressOf("seen");
/** The entry that stands in place of files that have expired. */
export const expired = "expired";
/** An entry whose name ends so is the visitor's own file, and may be large. */
const isFile = (name: string) => name.endsWith("/file");

const newIdentity = () => ({ id: crypto.randomUUID(), secret: [...crypto.getRandomValues(new Uint8Array(32))] });
type Identity = ReturnType<typeof newIdentity>;

// The browser may keep a page that was left, and show it again for Back. What it remembers is out of date by then.
let hasLeft = false;
const leaving = new Promise<void>((resolve) => {
  addEventListener("pagehide", () => {
    hasLeft = true;
    resolve();
  });
});
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.hidden = true;
  location.reload();
});

/** Takes a lock, if it is free, until the page is left. */
function tryLock(name: string): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const hold = (lock: Lock | null) => {
      resolve(lock !== null);
      return lock && leaving;
    };
    navigator.locks.request(name, { ifAvailable: true }, hold).catch(reject);
  });
}

const unseenFor = async (cacheName: string) =>
  Date.now() - (await (await caches.match(lastSeen, { cacheName }))?.json());

async function open(identity: Identity): Promise<{ name: string; cache: Cache; key: CryptoKey }> {
  sessionStorage.setItem(prefix, JSON.stringify(identity));
  const name = prefix + identity.id;
  // The tab's last page may still be letting go.
  const tryAgain = () => new Promise((resolve) => setTimeout(resolve, 500)).then(() => tryLock(name));
  const isOwner = (await tryLock(name)) || (await tryAgain());
  const cache = await caches.open(name);
  if (!isOwner) {
    const copy = await open({ ...identity, id: crypto.randomUUID() });
    for (const request of await cache.keys()) {
      const entry = request.url !== lastSeen && (await cache.match(request));
      if (entry) await copy.cache.put(request, entry);
    }
    return copy;
  }
  if ((await unseenFor(name)) > expiresAfter) {
    const entries = await cache.keys();
    await Promise.all(entries.map((request) => cache.delete(request)));
    if (entries.some(({ url }) => isFile(url))) await cache.put(addressOf(expired), new Response());
  }
  await cache.put(lastSeen, new Response(String(Date.now())));
  const secret = new Uint8Array(identity.secret);
  return { name, cache, key: await crypto.subtle.importKey("raw", secret, "AES-GCM", false, ["encrypt", "decrypt"]) };
}

/** It rejects where the browser denies storage. */
let storage = (async () => open(JSON.parse(sessionStorage.getItem(prefix) ?? "null") ?? newIdentity()))();

async function noteSeen(): Promise<void> {
  if (!hasLeft) await (await storage).cache.put(lastSeen, new Response(String(Date.now())));
}
document.addEventListener("visibilitychange", () => noteSeen().catch(ignore));
setInterval(() => document.hidden || noteSeen().catch(ignore), minute);

async function dropAbandoned(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  for (const name of await caches.keys()) {
    const isClosed = name.startsWith(prefix) && !held.some((lock) => lock.name === name);
    if (isClosed && (await unseenFor(name)) > abandonedAfter) await caches.delete(name);
  }
}
storage.then(dropAbandoned).catch(ignore);

/** What is still to be written, by name. Only the newest content of each is. */
const pending = new Map<string, Blob | undefined>();
// All else is small, and does not wait behind the files.
const writes = { files: new Queue(), others: new Queue() };

let wasRefused = false;

function noteRefusal(): void {
  wasRefused = true;
  storageEvents.dispatchEvent(new Event("tab refused"));
}

/** True while leaving the page would lose some of the visitor's files. */
export const hasUnkeptFiles = () => wasRefused || [...pending].some(([name, content]) => content && isFile(name));

/** Writes an entry as soon as it can, or without content deletes it. */
export function store(name: string, content: Blob | undefined): void {
  pending.set(name, content);
  writes[isFile(name) ? "files" : "others"].run(() => write(name)).catch(noteRefusal);
}

async function write(name: string): Promise<void> {
  if (!pending.has(name)) return;
  const content = pending.get(name);
  try {
    const { cache, key } = await storage;
    const iv = crypto.getRandomValues(new Uint8Array(nonceBytes));
    const sealed = content && (await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, await content.arrayBuffer()));
    if (hasLeft) return;
    await (sealed ? cache.put(addressOf(name), new Response(new Blob([iv, sealed]))) : cache.delete(addressOf(name)));
  } finally {
    if (pending.get(name) === content) pending.delete(name);
  }
}

export async function stored(name: string): Promise<ArrayBuffer | undefined> {
  const { cache, key } = await storage;
  const bytes = await (await cache.match(addressOf(name)))?.arrayBuffer();
  if (!bytes) return undefined;
  const [iv, sealed] = [new Uint8Array(bytes, 0, nonceBytes), new Uint8Array(bytes, nonceBytes)];
  return crypto.subtle.decrypt({ name: "AES-GCM", iv }, key, sealed);
}

export async function storedNames(): Promise<string[]> {
  return (await (await storage).cache.keys()).map(({ url }) => url.slice(addressOf("").length));
}

/** The key goes at once, so nothing can be read again even if the page is left before the rest has gone. */
export function clearStorage(): void {
  pending.clear();
  storage.then(({ name }) => caches.delete(name)).catch(ignore);
  storage = (async () => open(newIdentity()))();
  storage.catch(ignore);
}

export async function storedJSON<T>(name: string): Promise<T | undefined> {
  const bytes = await stored(name);
  return bytes && new Response(bytes).json();
}
