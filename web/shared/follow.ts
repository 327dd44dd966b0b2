import { getOnce, pause, type Query } from "./api";
import { redraw } from "./screen";

/** A miss or two is usual when a game starts. */
const SILENCE_MS = 3500;

/** Keeps up with a route that answers when there is news, and at least once a second. It never gives up. */
export class Follower<State extends { news: number }> {
  state: State | undefined;
  private heardAt = Date.now();
  private lost = false;
  private silence = 0;
  private asked = 0;
  private taken = 0;

  constructor(
    private readonly path: string,
    private readonly query: () => Query = () => ({}),
  ) {}

  /** Asks at once, as after a tap, and says whether it was answered. If not, `follow` catches up. */
  async refresh(after?: number): Promise<boolean> {
    const ticket = ++this.asked;
    const state = await getOnce<State>(this.path, { ...this.query(), after }, 8).catch(() => undefined);
    if (!state) return false;
    this.noteAnswer();
    if (ticket > this.taken) [this.taken, this.state] = [ticket, state];
    return true;
  }

  /** As `refresh`, but it tries a few times. */
  async catchUp(): Promise<void> {
    for (let tries = 4; tries > 0; tries--) if (await this.refresh()) return;
  }

  async follow(gapS: number): Promise<never> {
    this.noteAnswer();
    // A sleeping phone's timers stand still, but its clock does not.
    document.addEventListener("visibilitychange", () => {
      if (Date.now() - this.heardAt > SILENCE_MS) this.noteSilence();
    });
    for (;;) {
      const rested = pause(gapS);
      if (!(await this.refresh(this.state?.news))) await pause(0.5);
      redraw();
      await rested;
    }
  }

  /** Why the state is out of date; empty if it is not. */
  get staleness(): string {
    if (!this.lost) return "";
    const since = new Date(this.heardAt).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
    return `Nothing from Vedette since ${since}: it has stopped, or is out of reach. Trying again…`;
  }

  private noteAnswer(): void {
    this.heardAt = Date.now();
    this.lost = false;
    clearTimeout(this.silence);
    this.silence = setTimeout(() => this.noteSilence(), SILENCE_MS);
  }

  private noteSilence(): void {
    this.lost = true;
    redraw();
  }
}
