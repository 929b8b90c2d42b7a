import type Phaser from 'phaser';
import type { Box, ObstacleInfo, Scene, Shape } from 'sightline';
import { box, paint, type Pen } from '../../site/paint';

/** Along the longer side of the picture. */
const PIXELS = 2048;
const [FLOOR, SOLID, EDGE] = ['#dcdad6', '#55608c', '#c4cdf2'];

/** Draws a scene's obstacles, over the level's own picture if it has one. */
export function drawPlan(
  game: Phaser.Scene,
  scene: Scene,
  world: Box,
  art: { picture: ImageBitmap; x: number; y: number } | null,
): void {
  const detail = PIXELS / Math.max(world.width, world.height);
  if (game.textures.exists('plan')) game.textures.remove('plan');
  const draw = (pen: Pen): void => {
    box(pen, FLOOR, [0, 0, world.width, world.height]);
    if (art) pen.drawImage(art.picture, art.x, art.y);
    Object.assign(pen, { fillStyle: SOLID, lineJoin: 'round', lineCap: 'round' });
    for (const id of scene.ids()) {
      const obstacle = scene.get(id);
      const outline = obstacle.shape ? pathOf(obstacle.shape) : new Path2D();
      const isThin = ['chain', 'loop'].includes(obstacle.shape?.kind ?? '');
      if (obstacle.tiles) {
        for (const { x1, y1, x2, y2 } of scene.edges(id)) {
          outline.moveTo(x1, y1);
          outline.lineTo(x2, y2);
        }
        pen.fill(cellsOf(obstacle, obstacle.tiles));
      } else if (!isThin) {
        const solid = new Path2D(outline);
        if (obstacle.room) solid.rect(0, 0, world.width, world.height);
        pen.fill(solid, 'evenodd');
      }
      pen.lineWidth = (isThin ? 7 : 3) / detail;
      pen.strokeStyle = isThin ? SOLID : EDGE;
      pen.stroke(outline);
    }
  };
  paint(game, 'plan', [world.width, world.height], draw, detail);
  game.add
    .image(0, 0, 'plan')
    .setOrigin(0)
    .setScale(1 / detail);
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
