import { fetchBlob, NoAnswer, pause, url, type Query } from "./api";
import { redraw, sentenceOf } from "./screen";

/** A picture that the server draws. It is fetched one at a time, so a slow phone just skips some. */
export class Picture {
  readonly canvas = document.createElement("canvas");
  /** The address of what the canvas shows. */
  shown = "";
  private wanted = "";
  private busy = false;
  private failure = "";

  constructor(
    label: string,
    private readonly onShown: () => void = redraw,
  ) {
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", label);
  }

  /** Returns the canvas, which will soon show this. Put something in `query` that changes when the picture does. */
  of(path: string, query: Query): HTMLCanvasElement {
    this.wanted = url(path, query);
    if (!this.busy && !document.hidden) void this.catchUp();
    return this.canvas;
  }

  /** Why the canvas shows an earlier picture than is wanted, if fetching the later one has failed. */
  get staleness(): string {
    return this.shown === this.wanted || this.shown === "" ? "" : this.failure;
  }

  private async catchUp(): Promise<void> {
    this.busy = true;
    try {
      while (this.shown !== this.wanted) {
        const address = this.wanted;
        const bitmap = await createImageBitmap(await fetchBlob(address, undefined, 10));
        this.canvas.width = bitmap.width;
        this.canvas.height = bitmap.height;
        this.canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
        bitmap.close();
        this.shown = this.canvas.dataset.shown = address;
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
