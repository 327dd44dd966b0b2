// The QR codes, each of which gives a seat.

import { get, post } from "./api";
import { h, type View } from "./dom";
import { reachHint } from "./reach";
import { openSheet, tell } from "./screen";
import { button, confirmFirst, hint, tabs, toggle, type Choice } from "./widgets";

interface Code {
  name: string;
  kind: "table" | "side" | "umpire";
  link: string;
  rows: string[];
}

export interface Codes {
  on_network: boolean;
  address: string;
  /** Whether phones are let in again after a restart; null if the command line decides that. */
  again: boolean | null;
  codes: Code[];
}

const PURPOSES: Record<Code["kind"], string> = {
  table: "For anyone who plays. It acts for both sides, and shows no hidden unit.",
  side: "It acts for this side, and shows its hidden units, so let the enemy look away.",
  umpire: "It shows every hidden unit, and hands out these codes.",
};

function qrCode(rows: string[]): View {
  const squares = rows.flatMap((line, y) =>
    Array.from(line).map((cell, x) => (cell === "#" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const code = h(
    "svg.qr",
    { viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img", "aria-label": "QR code" },
    h("path", { d: squares.join("") }),
  );
  return [code, reachHint()];
}

/** A QR code, or until phones can reach this computer, the way to let them. */
export function joiningCode(onNetwork: boolean, rows: string[], reload: () => Promise<unknown>): View {
  if (onNetwork) return qrCode(rows);
  return [
    h(
      "p",
      {},
      "So far only this computer can reach the game. Once phones may join, anyone on the same Wi-Fi can watch, and those who scan a code can play.",
    ),
    button("Let phones join", () => post("/api/network", {}).then(reload), "main"),
  ];
}

function askToVoid(): void {
  const voidKeys = async (): Promise<void> => {
    const { own_key } = await post<{ own_key?: string }>("/api/codes/void", {});
    tell(["The old codes are void. Open Phones for the new ones."]);
    if (own_key !== undefined) location.hash = `key=${own_key}`;
  };
  confirmFirst(
    "Void every code?",
    "Every phone loses its seat at once, and must scan a new code to play.",
    "Void the codes",
    voidKeys,
  );
}

export async function showPhones(): Promise<void> {
  let site = await get<Codes>("/api/codes");
  let chosen = "0";
  const reload = async (): Promise<void> => {
    site = await get<Codes>("/api/codes");
  };
  const letBackIn = (again: boolean): Promise<void> =>
    post("/api/network", {}, { again: again ? 1 : 0 }).then(reload);
  openSheet("Phones and seats", () => {
    const code = site.codes[Number(chosen)];
    const seats = site.codes.map((each, index): Choice => [String(index), each.name]);
    return [
      !site.on_network && joiningCode(false, [], reload),
      tabs(chosen, seats, (index) => (chosen = index)),
      code && [
        site.on_network && qrCode(code.rows),
        hint(PURPOSES[code.kind]),
        h("a.button", { href: code.link, target: "_blank" }, "Open this seat in a new tab"),
      ],
      site.on_network &&
        hint(
          `For a television, open ${site.address}/tv. For a projector on another computer, open ${site.address}/projector.`,
        ),
      site.on_network &&
        site.again !== null &&
        toggle(
          "Let phones back in after a restart",
          site.again,
          letBackIn,
          "Only while this computer has the same address.",
        ),
      button("Void these codes", askToVoid, "plain"),
    ];
  });
}
