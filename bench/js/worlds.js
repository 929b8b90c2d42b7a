// The worlds of bench/scenes/generate.cpp, as plain data.
import { seeded } from '../../js/test/support/random.js';

const BLOCK = 100;
const MARGIN = 6;
const EYES = 4096;

/** Convex buildings, one a block, in a walled square; and eyes in the streets, with directions. */
export function town(edges) {
  const random = seeded(edges);
  const between = (low, high) => low + (high - low) * random();
  const side = Math.round(Math.sqrt(edges / 6));
  const size = side * BLOCK;
  const plots = [];
  const hasRoom = (x, y, radius) => {
    const block = Math.floor(y / BLOCK) * side + Math.floor(x / BLOCK);
    const isClear = (plot) =>
      !plot || Math.hypot(x - plot.x, y - plot.y) >= plot.radius + radius + MARGIN;
    return (
      Math.min(x, y, size - x, size - y) >= radius &&
      [block - side, block, block + side].every(
        (i) => isClear(plots[i - 1]) && isClear(plots[i]) && isClear(plots[i + 1]),
      )
    );
  };
  for (let i = 0; i < side * side; i++) {
    for (let radius = between(20, 42); !plots[i]; radius *= 0.995) {
      const [x, y] = [((i % side) + random()) * BLOCK, (Math.floor(i / side) + random()) * BLOCK];
      if (hasRoom(x, y, radius + MARGIN)) plots.push({ x, y, radius });
    }
  }
  const buildings = plots.map(({ x, y, radius }) => {
    const [corners, turn] = [Math.floor(between(4, 9)), between(0, 2 * Math.PI)];
    return Array.from({ length: corners }, (_, i) => {
      const angle = turn + ((i + random() / 2) * 2 * Math.PI) / corners;
      return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    });
  });
  const eyes = [];
  while (eyes.length < EYES) {
    const [x, y, angle] = [between(0, size), between(0, size), between(0, 2 * Math.PI)];
    if (hasRoom(x, y, 0)) eyes.push({ x, y, angle, dx: Math.cos(angle), dy: Math.sin(angle) });
  }
  return { rings: [corners(0, 0, size, size), ...buildings], eyes };
}

export function corners(x, y, width, height) {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** Rooms 11 tiles apart with doorways and stray blocks, 41 round pillars, and a sliding door. */
export function stealthLevel() {
  const random = seeded(1);
  const below = (limit) => Math.floor(limit * random());
  const [side, pitch, cell] = [100, 11, 32];
  const isDoorway = (along) => along % pitch === 5 || along % pitch === 6;
  const solid = Array.from({ length: side * side }, (_, i) => {
    const [x, y] = [i % side, Math.floor(i / side)];
    const border = x % (side - 1) === 0 || y % (side - 1) === 0;
    return Number(
      border || (x % pitch === 0 && !isDoorway(y)) || (y % pitch === 0 && !isDoorway(x)),
    );
  });
  for (let room = 0; room < 81 * 3; room++) {
    const [x, y] = [(room % 9) * pitch, (Math.floor(room / 9) % 9) * pitch];
    solid[(y + 2 + below(8)) * side + x + 2 + below(8)] = 1;
  }
  const freeCorner = () => {
    const [x, y] = [1 + below(side - 1), 1 + below(side - 1)];
    const taken = [0, 1, side, side + 1].some((back) => solid[y * side + x - back]);
    return taken ? freeCorner() : { x: x * cell, y: y * cell };
  };
  const pillars = Array.from({ length: 41 }, () => ({ ...freeCorner(), radius: 14 }));
  const eyes = Array.from({ length: 21 * 64 }, () => {
    const [{ x, y }, angle] = [freeCorner(), 2 * Math.PI * random()];
    return { x: x + 16 * Math.cos(angle), y: y + 16 * Math.sin(angle) };
  });
  const door = { x: 44 * cell + 12, y: 49 * cell, width: 8, height: 64 };
  return { side, cell, solid, pillars, door, eyes, range: 300, fov: (70 * Math.PI) / 180 };
}
