// Keeping the screen on. Browsers allow it only over HTTPS, or on Vedette's own computer.

let lock: WakeLockSentinel | undefined;

export function isKeptAwake(): boolean {
  return lock?.released === false;
}

/** A browser lets go of the screen whenever the page is hidden, so call it again after that. */
export async function keepAwake(): Promise<void> {
  if (isKeptAwake() || document.hidden || !("wakeLock" in navigator)) return;
  lock = await navigator.wakeLock.request("screen").catch(() => undefined);
}
