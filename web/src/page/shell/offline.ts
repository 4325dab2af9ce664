// Keeps the site working without a connection, and tells the visitor how far that goes.
import { assetNames, siteRoot } from "../../runtime/assets.ts";
import { bytesToDownload, download, storageEvents } from "../../runtime/download.ts";
import { messageOf } from "../../runtime/errors.ts";
import { ignore } from "../../runtime/queue.ts";
import { byId } from "./dom.ts";
import { megabytes } from "./numbers.ts";

const denied =
  "This browser is not letting Beholder store its files, so it will download them on every visit and cannot work offline.";

const keptForGood = "All but the manual works offline.";
const keptForNow = "All but the manual works offline, until this browser clears its storage to make room.";

const note = byId("storage-note", HTMLSpanElement);
const button = byId("keep-offline", HTMLButtonElement);
const everything = assetNames("");
const deny = () => {
  note.textContent = denied;
  button.hidden = true;
};
storageEvents.addEventListener("denied", deny);

// A page keeps what it uses. This fetches the rest: the other pages' programs and rarer decoders.
const offer = async () => {
  const bytes = await bytesToDownload(everything);
  if (note.textContent === denied) return;
  button.hidden = bytes === 0;
  button.textContent = `Keep everything for offline use (${megabytes(bytes)} MB)`;
  if (bytes === 0) note.textContent = (await navigator.storage.persisted()) ? keptForGood : keptForNow;
};
button.addEventListener("click", async () => {
  button.disabled = true;
  // Not awaited, since Firefox asks the visitor first.
  navigator.storage.persist().then(offer, ignore);
  try {
    for (const name of everything) {
      if ((await bytesToDownload([name])) === 0) continue;
      await download(name);
      await offer();
    }
  } catch (error) {
    note.textContent = messageOf(error);
  }
  button.disabled = false;
  await offer();
});
storageEvents.addEventListener("kept", () => button.disabled || offer());

addEventListener("load", async () => {
  try {
    await navigator.serviceWorker.register(new URL("service-worker.js", siteRoot));
    await navigator.serviceWorker.ready;
    await offer();
  } catch {
    // Offline, a visit cannot check for a newer service worker, and needs none.
    if (navigator.onLine) deny();
  }
});
