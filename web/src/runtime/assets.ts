/** A file whose path holds a hash of its content. */
interface Asset {
  path: string;
  bytes: number;
  sha256: string;
}

// Written into the script by the build, so a page only ever asks for files of its own deployment.
declare const ASSETS: Record<string, Asset>;

/** The site's root. Every bundled script is one folder below it. */
export const siteRoot = new URL("../", import.meta.url);

export function asset(name: string): Asset {
  const found = ASSETS[name];
  if (!found) throw new Error(`the site was built without ${name}`);
  return found;
}

export function assetURL(name: string): string {
  return new URL(asset(name).path, siteRoot).href;
}

/** The names of the assets that start with a prefix, sorted. */
export function assetNames(prefix: string): string[] {
  return Object.keys(ASSETS).filter((name) => name.startsWith(prefix));
}
