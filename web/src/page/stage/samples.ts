// Samples show at once, from results that the build computed.
import { assetURL } from "../../runtime/assets.ts";
import { download } from "../../runtime/download.ts";
import { decode } from "../../runtime/wire.ts";
import { contextOf } from "../shell/canvas.ts";
import { byId, html } from "../shell/dom.ts";
import type { Subject } from "../workspace/state.ts";
import { followSubjects, subjects } from "./subjects.ts";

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
  const bitmap = await createImageBitmap(file);
  const { width, height } = bitmap;
  const picture = html("canvas", { width, height });
  contextOf(picture).drawImage(bitmap, 0, 0);
  const measured = decode(results) as Pick<Subject, "layers" | "reading" | "record" | "sha256">;
  return { picture, whole: { width, height }, ...measured };
}

export function listSamples(choose: (sample: Sample) => void): void {
  for (const sample of samples) {
    const thumbnail = html("img", { src: assetURL(`samples/${sample.id}-small.jpg`), alt: "", width: 48, height: 48 });
    const button = html(
      "button",
      { type: "button", "aria-label": sample.name, title: sample.name, "data-sample": sample.id },
      thumbnail,
    );
    button.addEventListener("click", () => choose(sample));
    followSubjects(() => button.setAttribute("aria-pressed", String(subjects().at(-1)?.source === sample.id)));
    byId("samples", HTMLDivElement).append(button);
  }
}
