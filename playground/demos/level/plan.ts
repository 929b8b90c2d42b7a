import type Phaser from 'phaser';
import type { Box, Id, ObstacleInfo, Scene, Shape } from 'sightline';
import { box, paint, type Pen } from '../../site/paint';

/** Along the longer side of the picture. */
const PIXELS = 2048;
const [FLOOR, SOLID, EDGE] = ['#dcdad6', '#55608c', '#98a6dc'];
/** Over the lighting, at depth 1000, so that walls can be told from shadows. */
const OUTLINES = 1001;

/** Draws a scene's obstacles, over the level's own picture if it has one. */
export function drawPlan(
  game: Phaser.Scene,
  scene: Scene,
  world: Box,
  art: { picture: ImageBitmap; x: number; y: number } | null,
): void {
  const detail = PIXELS / Math.max(world.width, world.height);
  const layer = (key: string, draw: (pen: Pen) => void): Phaser.GameObjects.Image => {
    if (game.textures.exists(key)) game.textures.remove(key);
    paint(game, key, [world.width, world.height], draw, detail);
    return game.add
      .image(0, 0, key)
      .setOrigin(0)
      .setScale(1 / detail);
  };
  const obstacles = scene.ids().map((id) => ({ ...scene.get(id), id }));
  layer('solids', (pen) => {
    box(pen, FLOOR, [0, 0, world.width, world.height]);
    if (art) pen.drawImage(art.picture, art.x, art.y);
    pen.fillStyle = SOLID;
    for (const obstacle of obstacles) pen.fill(solidOf(obstacle, world), 'evenodd');
  });
  layer('outlines', (pen) => {
    Object.assign(pen, {
      strokeStyle: EDGE,
      lineWidth: 4 / detail,
      lineJoin: 'round',
      lineCap: 'round',
    });
    for (const { id, shape } of obstacles) pen.stroke(shape ? pathOf(shape) : edgesOf(scene, id));
  }).setDepth(OUTLINES);
}

function solidOf(obstacle: ObstacleInfo, world: Box): Path2D {
  const { shape, tiles, room } = obstacle;
  if (tiles) return cellsOf(obstacle, tiles);
  if (!shape || shape.kind === 'chain' || shape.kind === 'loop') return new Path2D();
  const solid = pathOf(shape);
  if (room) solid.rect(0, 0, world.width, world.height);
  return solid;
}

function edgesOf(scene: Scene, id: Id): Path2D {
  const path = new Path2D();
  for (const { x1, y1, x2, y2 } of scene.edges(id)) {
    path.moveTo(x1, y1);
    path.lineTo(x2, y2);
  }
  return path;
}

function pathOf({ kind, points, ringEnds, radius }: Shape): Path2D {
  const path = new Path2D();
  if (kind === 'circle') path.arc(points[0].x, points[0].y, radius, 0, 2 * Math.PI);
  else {
    ringEnds.forEach((end, i) => {
      const ring = points.slice(ringEnds[i - 1] ?? 0, end);
      path.moveTo(ring[0].x, ring[0].y);
      for (const { x, y } of kind === 'chain' ? ring : [...ring, ring[0]]) path.lineTo(x, y);
    });
  }
  return path;
}

/** A rectangle for each run of solid cells in a row. */
function cellsOf({ bounds }: ObstacleInfo, tiles: NonNullable<ObstacleInfo['tiles']>): Path2D {
  const { columns, rows, cellWidth, cellHeight, solid } = tiles;
  const path = new Path2D();
  for (let row = 0; row < rows; row++) {
    for (let column = 0, first = 0; column <= columns; column++) {
      if (column < columns && solid[row * columns + column]) continue;
      const [x, y] = [bounds.x + first * cellWidth, bounds.y + row * cellHeight];
      if (column > first) path.rect(x, y, (column - first) * cellWidth, cellHeight);
      first = column + 1;
    }
  }
  return path;
}
