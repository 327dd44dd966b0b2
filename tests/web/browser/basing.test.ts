// The stands that the unit form gives. It needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Stand } from "../../../web/guide/game_file";
import { StandPlan, type Marking } from "../../../web/guide/stand_plan";

let nextId = 1;

/** Fills in the form and saves it, which gives an id to each marker that has none. */
function saved(stands: Stand[], fields: Partial<StandPlan>): Stand[] {
  const form = Object.assign(
    stands.length > 0 ? new StandPlan(stands) : new StandPlan([], undefined, 3),
    fields,
  );
  const result = JSON.parse(JSON.stringify(form.result())) as Stand[];
  return result.map((stand) => ({ ...stand, marker: stand.marker ?? nextId++ }));
}

function idsOf(stands: Stand[]): number[] {
  return stands.flatMap(({ marker }) => (typeof marker === "number" ? [marker] : []));
}

void test("a new unit has a tab on the outer side of each end", () => {
  const stands = saved([], { count: 4, width: 40, depth: 20 });
  assert.deepEqual(
    stands.map((stand) => stand.marker_offset_mm ?? stand.marker),
    [[-31.7, 0], "none", "none", [31.7, 0]],
  );
  assert.equal(stands[0]?.marker_height_mm, 0.5);
});

void test("no marker goes where the figures stand", () => {
  const offset = (depth: number): unknown =>
    saved([], { marking: "every", place: "rear", width: 40, depth })[1]?.marker_offset_mm;
  assert.deepEqual(offset(20), [0, -21.7]);
  assert.deepEqual(offset(40), [0, -9.3]);
});

void test("a marker at the back of a round base does not overhang it", () => {
  const stands = saved([], { marking: "every", place: "rear", form: "round", width: 50 });
  assert.deepEqual(stands[1]?.marker_offset_mm, [0, -11.9]);
});

void test("the ends keep their markers as the unit grows and shrinks", () => {
  const stands = saved([], { count: 4 });
  for (const count of [2, 3, 7]) {
    const now = saved(stands, { count });
    assert.equal(now.length, count);
    assert.deepEqual([now[0], now[count - 1]], [stands[0], stands[3]]);
    assert.equal(idsOf(now).length, 2);
  }
});

void test("markers are given up only when the player says so", () => {
  const stands = saved([], { count: 4, marking: "every", place: "rear" });
  assert.deepEqual(saved(stands, { marking: "ends" }), stands);
  const ids = idsOf(stands);
  assert.deepEqual(idsOf(saved(stands, { marking: "ends", givesUpMarkers: true })), [ids[0], ids[3]]);
});

void test("no edit parts a stand from its marker, or moves it", () => {
  let seed = 15;
  const pick = <Item>(items: Item[]): Item | undefined => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  };
  for (let unit = 0; unit < 200; unit++) {
    let stands: (Stand & { tag?: string })[] = [];
    for (let edit = 0; edit < 6; edit++) {
      const before = stands.map((stand, index) => ({ ...stand, tag: `${edit}.${index}` }));
      const count = pick([1, 2, 3, 4, 6, 9]) ?? 1;
      stands = saved(before, { count, marking: pick<Marking>(["ends", "one", "every", "none"]) });
      assert.equal(stands.length, count);
      assert.equal(stands.filter(({ tag }) => tag !== undefined).length, Math.min(count, before.length));
      for (const old of before.filter(({ marker }) => typeof marker === "number")) {
        const heirs = stands.filter(({ tag, marker }) => tag === old.tag || marker === old.marker);
        if (heirs.length > 0) assert.deepEqual(heirs, [old]);
      }
    }
  }
});
