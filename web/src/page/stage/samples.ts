// Samples show at once, from results that the build computed.
import { assetURL } from "../../runtime/assets.ts";
import { download } from "../../runtime/download.ts";
import { decode } from "../../runtime/wire.ts";
import { scaled } from "../shell/canvas.ts";
import { button, byId, html } from "../shell/dom.ts";
import { open } from "../workspace/actions.ts";
import type { Subject } from "../workspace/state.ts";
import { act, follow, restored } from "../workspace/workspace.ts";
import { subjects } from "./subjects.ts";

export interface Sample {
  id: string;
  name: string;
  credit: string;
}

declare const SAMPLES: Sample[];

export const samples = SAMPLES;
export const sampleOf = (source?: string) => samples.find(({ id }) => id === source);

/** The assets that showing a sample takes. */
export const sampleAssets = ({ id }: Sample) => [`samples/${id}.jpg`, `samples/${id}.bin`];

export const sculptedAsset = ({ id }: Sample) => `samples/${id}.sculpted`;

export const sampleFile = async ({ id }: Sample) => new Blob([await download(`samples/${id}.jpg`)]);

export async function loadSample(sample: Sample): Promise<Partial<Subject>> {
  const [file, results] = await Promise.all([sampleFile(sample), download(`samples/${sample.id}.bin`)]);
  const picture = scaled(await createImageBitmap(file));
  const { width, height } = picture;
  const measured = decode(results) as Pick<Subject, "layers" | "reading" | "record" | "sha256">;
  return { picture, whole: { width, height }, ...measured };
}

for (const { id, name } of samples) {
  const thumbnail = html("img", { src: assetURL(`samples/${id}-small.jpg`), alt: "", width: 48, height: 48 });
  const show = () => restored.then(() => act(open, { source: id }));
  const choice = button(thumbnail, show, { "aria-label": name, title: name, "data-sample": id });
  follow(() => choice.setAttribute("aria-pressed", String(subjects().at(-1)?.source === id)));
  byId("samples", HTMLDivElement).append(choice);
}
