import { createElement } from "preact";
import { fetchBlob, NoAnswer, pause, url, type Query } from "./api";
import type { View } from "./dom";
import { redraw, sentenceOf } from "./screen";

/** A picture that the server draws. It is fetched one at a time, so a slow phone just skips some. */
export class Picture {
  /** The one that was last on the page. */
  canvas = document.createElement("canvas");
  /** The address of what the canvas shows. */
  shown = "";
  private wanted = "";
  private busy = false;
  private failure = "";

  constructor(
    private readonly label: string,
    private readonly onShown: () => void = redraw,
  ) {}

  /** A canvas that will soon show this. Put something in `query` that changes when the picture does. */
  of(path: string, query: Query): View {
    this.wanted = url(path, query);
    if (!this.busy && !document.hidden) void this.catchUp();
    return createElement("canvas", {
      key: this.label,
      role: "img",
      "aria-label": this.label,
      ref: this.moveTo,
    });
  }

  /** Why the canvas shows an earlier picture than is wanted, if fetching the later one has failed. */
  get staleness(): string {
    return this.shown === this.wanted || this.shown === "" ? "" : this.failure;
  }

  /** A picture that comes back to the page is there at once, as it was. */
  private readonly moveTo = (canvas: HTMLCanvasElement | null): void => {
    const last = this.canvas;
    if (!canvas || canvas === last) return;
    this.canvas = canvas;
    if (this.shown !== "") this.paint(last);
  };

  private paint(picture: ImageBitmap | HTMLCanvasElement): void {
    this.canvas.width = picture.width;
    this.canvas.height = picture.height;
    this.canvas.getContext("2d")?.drawImage(picture, 0, 0);
    this.canvas.dataset.shown = this.shown;
  }

  private async catchUp(): Promise<void> {
    this.busy = true;
    try {
      while (this.shown !== this.wanted) {
        const address = this.wanted;
        const bitmap = await createImageBitmap(await fetchBlob(address, undefined, 10));
        this.shown = address;
        this.paint(bitmap);
        bitmap.close();
        this.failure = "";
        this.onShown();
      }
    } catch (error) {
      this.failure =
        error instanceof NoAnswer ? "The picture is not getting through; trying again…" : sentenceOf(error);
      await pause(0.5); // The next redraw asks again.
    }
    this.busy = false;
  }
}

/** How many pixels to ask for, in steps, so that a window that is being resized asks seldom. */
export function pixelsFor(cssPx: number): number {
  return Math.min(2400, Math.max(400, Math.ceil((cssPx * devicePixelRatio) / 200) * 200));
}
