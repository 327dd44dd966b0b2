// The QR codes, each of which gives a seat.

import { get, post } from "./api";
import { h, type View } from "./dom";
import { openSheet, tell } from "./screen";
import { button, confirmFirst, hint, tabs, type Choice } from "./widgets";

interface Code {
  name: string;
  kind: "table" | "side" | "umpire";
  link: string;
  rows: string[];
}

interface Codes {
  on_network: boolean;
  address: string;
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
  return h(
    "svg.qr",
    { viewBox: `0 0 ${rows.length} ${rows.length}`, role: "img", "aria-label": "QR code" },
    h("path", { d: squares.join("") }),
  );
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
  const letIn = async (): Promise<void> => {
    site = await post<Codes>("/api/network", {});
  };
  openSheet("Phones and seats", () => {
    const code = site.codes[Number(chosen)];
    const seats = site.codes.map((each, index): Choice => [String(index), each.name]);
    return [
      !site.on_network && [
        h(
          "p",
          {},
          "So far only this computer can reach the game. Once phones may join, anyone on the same Wi-Fi can watch, and those who scan a code can play.",
        ),
        button("Let phones join", letIn, "main"),
      ],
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
      button("Void these codes", askToVoid, "plain"),
    ];
  });
}
