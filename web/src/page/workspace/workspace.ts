// The tab's one workspace. It is stored as it changes, and so outlasts a reload, another page or a crash.
import { weightsName } from "../../engine/pack.ts";
import { asset } from "../../runtime/assets.ts";
import { ignore } from "../../runtime/queue.ts";
import { whenChanged } from "../shell/changed.ts";
import { clearStorage, expired, hasUnkeptFiles, store, storedJSON, storedNames } from "../shell/tab-storage.ts";
import { clear, complain, reloaded } from "./actions.ts";
import { hasPart, keepOnly, restoreParts } from "./files.ts";
import { empty, filesOf, type Workspace, withoutSubjects } from "./state.ts";

const entry = "workspace";
const madeBy = `${asset("engine.wasm").sha256} ${weightsName}`;

const removedForPrivacy = "This tab was closed or out of sight for over half an hour, so its photos have been removed.";

export const workspace = { value: empty };

const followers: (() => void)[] = [];
let settling = false;

/** Draws now, and again whenever one of the things that the drawing depends on has changed. */
export function follow(draw: (now: Workspace) => unknown, inputsOf = (now: Workspace): unknown[] => [now]): void {
  const redraw = whenChanged(() => draw(workspace.value));
  const follower = () => redraw(...inputsOf(workspace.value));
  followers.push(follower);
  follower();
}

/** Changes the workspace at once. Its followers hear of it afterwards, so several changes in a row are one to them. */
export function act<Rest extends unknown[]>(action: (now: Workspace, ...rest: Rest) => Workspace, ...rest: Rest): void {
  workspace.value = action(workspace.value, ...rest);
  if (settling) return;
  settling = true;
  queueMicrotask(() => {
    settling = false;
    for (const follower of followers) follower();
  });
}

/** Sets fields on which no other depends. */
export const change = (changes: Partial<Workspace>) => act((now) => ({ ...now, ...changes }));

let lastSaved = "";

function save(now: Workspace): void {
  const text = JSON.stringify({ madeBy, workspace: withoutSubjects(now) });
  if (text === lastSaved) return;
  lastSaved = text;
  store(entry, new Blob([text]));
  keepOnly(filesOf(now));
}

/** Removes all that the tab holds, for the other pages too. */
export function clearAll(): void {
  clearStorage();
  lastSaved = "";
  act(clear);
}

async function saved(): Promise<Workspace> {
  const names = await storedNames();
  if (names.includes(expired)) {
    store(expired, undefined);
    return complain(empty, removedForPrivacy);
  }
  await restoreParts(names);
  const last = await storedJSON<{ madeBy: string; workspace: Workspace }>(entry);
  if (!last) return empty;
  // Photos outlast a new deployment, and are measured again.
  return reloaded(last.workspace, (id, part) => (part === "file" || last.madeBy === madeBy) && hasPart(id, part));
}

/** Resolves once the workspace is as the last page in this tab left it. */
export const restored = saved()
  .then(change, ignore)
  .then(() => follow(save));

addEventListener("beforeunload", (event) => {
  if (workspace.value.photos.length > 1 && hasUnkeptFiles()) event.preventDefault();
});
