import assert from "node:assert/strict";
import { test } from "node:test";
import { onBench, PHONE, press, see, shoot, until } from "./support";

/** Asks as the holder of a link would. */
function ask(link: string, path: string, command?: object): Promise<Response> {
  const key = new URL(link).hash.replace("#key=", "");
  const headers: Record<string, string> = key ? { Authorization: `Bearer ${key}` } : {};
  return fetch(
    new URL(path, link),
    command ? { method: "POST", headers, body: JSON.stringify(command) } : { headers },
  );
}

async function textOf(link: string, path: string, command?: object): Promise<string> {
  return (await ask(link, path, command)).text();
}

async function bytesOf(link: string, path: string): Promise<Buffer> {
  const reply = await ask(link, path);
  assert.equal(reply.status, 200);
  return Buffer.from(await reply.arrayBuffer());
}

void test("on a network a change needs a key, and a hidden unit reaches only its side and the umpire", () =>
  onBench(async (bench) => {
    const vedette = bench.run("0.0.0.0:0", (game) => {
      for (const unit of game.units) unit.hidden = unit.id === "abenaki";
    });
    const [host, players, british, french, umpire] = [
      await vedette.link(),
      await vedette.link("Players:"),
      await vedette.link("British:"),
      await vedette.link("French:"),
      await vedette.link("Umpire:"),
    ];
    const onlooker = new URL("/", host).href;
    assert.match(vedette.said, /█▀▀▀▀▀█/);
    await until("the table", () => vedette.said.includes("Found the table"));

    const hurt = { id: "hurt", command: "casualties", unit: "abenaki", hits: 1 };
    assert.equal((await ask(onlooker, "/api/commands", { id: "turn", command: "next_turn" })).status, 403);
    assert.equal((await ask(onlooker, "/api/picture?view=camera")).status, 403);
    assert.equal((await ask(british, "/api/codes")).status, 403);
    assert.equal((await ask(british, "/api/commands", hurt)).status, 400);
    const knownToBritish = async (): Promise<unknown[]> => {
      const { log_length, version } = JSON.parse(await textOf(british, "/api/state")) as {
        log_length: number;
        version: string;
      };
      return [log_length, version, await textOf(british, "/api/events")];
    };
    const before = await knownToBritish();
    assert.match(await textOf(french, "/api/commands", hurt), /Abenaki/);
    assert.deepEqual(await knownToBritish(), before);
    await ask(british, "/api/commands", { id: "tea", command: "note", text: "Tea." });
    assert.doesNotMatch(
      (await textOf(british, "/api/events")) + (await textOf(british, "/api/state")),
      /"number"|events_so_far/,
      "A count would tell of secret events.",
    );

    for (const link of [onlooker, host, players, british]) {
      for (const path of [
        "/api/state",
        "/api/events",
        "/api/odds?question=move&unit=abenak",
        "/api/odds?question=fire&unit=rangers&target=bearn",
      ]) {
        assert.doesNotMatch(await textOf(link, path), /abenaki|"marker":3[01]\b/i, path);
      }
      assert.equal((await ask(link, "/api/odds?question=fire&unit=rangers&target=abenaki")).status, 400);
    }
    assert.doesNotMatch(await textOf(british, "/api/report"), /abenaki/i);
    for (const link of [french, umpire]) assert.match(await textOf(link, "/api/events"), /Abenaki/);
    const map = "/api/picture?width=400";
    // Each is compared with a picture of its own moment, since a notice may come or go in between.
    await until("the enemy's map to be everyone's", async () =>
      (await bytesOf(british, `${map}&unit=abenaki`)).equals(await bytesOf(onlooker, map)),
    );
    assert.ok(!(await bytesOf(french, map)).equals(await bytesOf(onlooker, map)));

    const phone = await bench.open(french, PHONE);
    await press(phone, "Abenaki");
    await see(phone, "Hidden", ".unit");
    await shoot(phone, "phone-hidden");
    await press(phone, "Next phase");
    await see(phone, "Movement", ".phase");

    await phone.goto(british);
    await see(phone, "British", ".top");
    await see(phone, "Montreal militia");
    assert.doesNotMatch(await phone.content(), /abenaki/i);

    await phone.goto(onlooker);
    await see(phone, "Watching", ".top");
    assert.equal(await phone.getByRole("button", { name: "Next phase" }).count(), 0);

    await phone.goto(umpire);
    await see(phone, "Abenaki");
    await press(phone, "Phones", "French");
    assert.equal(
      new URL((await phone.locator("dialog a").getAttribute("href")) ?? "").hash,
      new URL(french).hash,
    );
    await shoot(phone, "phone-codes");
  }));
