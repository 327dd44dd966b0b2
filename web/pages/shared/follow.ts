import { get, pause, type Query } from "./api";
import { h, type View } from "./dom";
import { redraw } from "./screen";

/** Keeps up with a route that answers when there is news, and at least once a second. It never gives up. */
export class Follower<State extends { news: number }> {
  state: State | undefined;
  private heardAt = Date.now();
  private lost = false;
  private asked = 0;
  private taken = 0;

  constructor(
    private readonly path: string,
    private readonly query: () => Query = () => ({}),
    private readonly onNews: (state: State, before: State | undefined) => void = () => undefined,
  ) {}

  /** Asks at once, as after a tap. */
  async refresh(after?: number): Promise<void> {
    const ticket = ++this.asked;
    const state = await get<State>(this.path, { ...this.query(), after }, 4);
    this.heardAt = Date.now();
    this.lost = false;
    if (ticket < this.taken) return;
    this.taken = ticket;
    const before = this.state;
    this.state = state;
    this.onNews(state, before);
  }

  async follow(gapS: number): Promise<never> {
    for (;;) {
      const rested = pause(gapS);
      try {
        await this.refresh(this.state?.news);
      } catch {
        // One miss is usual when a game starts or a phone wakes.
        this.lost = Date.now() - this.heardAt > 2000;
        await pause(0.5);
      }
      redraw();
      await rested;
    }
  }

  get isStale(): boolean {
    return this.lost;
  }

  staleBanner(): View {
    const since = new Date(this.heardAt).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
    return (
      this.lost &&
      h(
        "div.stale",
        { role: "alert" },
        h("b", {}, "Out of date. "),
        `Nothing from Vedette since ${since}; trying again…`,
      )
    );
  }
}
