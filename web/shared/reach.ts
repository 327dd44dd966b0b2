// What to check when a QR code has been shown for a while, and no phone has got through.

import { getOnce, pause } from "./api";
import { h, type View } from "./dom";
import { redraw } from "./screen";
import { bullets } from "./widgets";

const PATIENCE_MS = 30_000;

/** Whether any other device has reached Vedette, and if not, how to open this computer's firewall. */
let reach: { is_reached: boolean; firewall: string } | undefined;
let firstShownAt: number | undefined;
let lastShownAt = 0;
let asking = false;

async function keepAsking(): Promise<void> {
  asking = true;
  while (Date.now() - lastShownAt < 3000 && !reach?.is_reached) {
    reach = await getOnce<typeof reach>("/api/network", {}).catch(() => reach);
    redraw();
    await pause(2);
  }
  // It would be out of date by the time that a code is next shown.
  if (!reach?.is_reached) reach = undefined;
  asking = false;
}

/** Call it whenever a code is drawn. */
export function reachHint(): View {
  lastShownAt = Date.now();
  firstShownAt ??= lastShownAt;
  if (reach?.is_reached) return null;
  if (!asking && lastShownAt - firstShownAt >= PATIENCE_MS) void keepAsking();
  return (
    reach &&
    h(
      "div.notice.unreached",
      { role: "status" },
      h("b", {}, "No phone has reached Vedette yet. If one has tried:"),
      bullets([
        "Put the phone on the same Wi-Fi as this computer, and not on its mobile data.",
        reach.firewall,
        "A guest network, as in many clubs and pubs, keeps devices apart. Turn on a phone’s hotspot, join this computer and the other phones to it, and open this code again.",
      ]),
    )
  );
}
