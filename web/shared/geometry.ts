export type Point = [x: number, y: number];

export function distance(one: Point, other: Point): number {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

export function centreOf(points: Point[]): Point {
  const mean = (axis: 0 | 1): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/** The item that is least far, if any is within `reach`. */
export function nearest<Item>(items: Item[], far: (item: Item) => number, reach: number): Item | undefined {
  return items.filter((item) => far(item) <= reach).sort((one, other) => far(one) - far(other))[0];
}
