// The demos paint their own art as they start, so the playground has no assets.
import Phaser from 'phaser';

export type Pen = CanvasRenderingContext2D;

/** Pictures have this many pixels to a unit of the world, to stay sharp when the camera zooms. */
export const DETAIL = 2;

/** Paints a texture of this size in the world, unless it is there already. Returns its key. */
export function paint(
  { textures }: Phaser.Scene,
  key: string,
  [width, height]: number[],
  draw: (pen: Pen) => void,
  detail = DETAIL,
): string {
  if (textures.exists(key)) return key;
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = [width, height].map((side) => Math.ceil(side * detail));
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as Pen;
  pen.scale(detail, detail);
  draw(pen);
  textures.addCanvas(key, canvas);
  return key;
}

/** Adds a painted texture at its size in the world. */
export function picture(
  scene: Phaser.Scene,
  x: number,
  y: number,
  key: string,
): Phaser.GameObjects.Image {
  return scene.add.image(x, y, key).setScale(1 / DETAIL);
}

export function box(pen: Pen, color: string, [x, y, width, height]: number[], round = 0): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, round);
  pen.fill();
}

export function oval(pen: Pen, color: string, x: number, y: number, rx: number, ry = rx): void {
  pen.fillStyle = color;
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** Fills the polygon x, y, x, y, ... */
export function polygon(pen: Pen, color: string, points: number[]): void {
  pen.fillStyle = color;
  pen.beginPath();
  for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
  pen.fill();
}

/** A white spot that fades outwards, 64 across. Tint it. */
export function glow(scene: Phaser.Scene): string {
  return paint(scene, 'glow', [64, 64], (pen) => {
    const fade = pen.createRadialGradient(32, 32, 0, 32, 32, 32);
    for (const at of [0, 0.15, 0.3, 0.5, 0.75, 1]) {
      fade.addColorStop(at, `rgb(255 255 255 / ${Math.min(1.5 * (1 - at) ** 3, 1)})`);
    }
    pen.fillStyle = fade;
    pen.fillRect(0, 0, 64, 64);
  });
}

/** Numbers from 0 to 1 that are the same at every visit. */
export function dice(seed: string): () => number {
  const generator = new Phaser.Math.RandomDataGenerator([seed]);
  return () => generator.frac();
}

/** A tilemap whose tiles are painted by these functions, each into a square of that size. */
export function paintedMap(
  scene: Phaser.Scene,
  size: number,
  data: number[][],
  tiles: ((pen: Pen) => void)[],
): Phaser.Tilemaps.TilemapLayer {
  // Each tile is also painted a pixel beyond its square, so that no seams show between tiles.
  const key = paint(scene, 'tiles', [tiles.length * (size + 2), size + 2], (pen) => {
    tiles.forEach((tile, i) => {
      for (const inset of [0, 1]) {
        const scale = (size + 2 - 2 * inset) / size;
        pen.save();
        pen.transform(scale, 0, 0, scale, i * (size + 2) + inset, inset);
        pen.beginPath();
        pen.rect(0, 0, size, size);
        pen.clip();
        tile(pen);
        pen.restore();
      }
    });
  });
  const side = size * DETAIL;
  const map = scene.make.tilemap({ data, tileWidth: side, tileHeight: side });
  const tileset = map.addTilesetImage(key, key, side, side, DETAIL, 2 * DETAIL);
  const layer = map.createLayer(0, tileset as Phaser.Tilemaps.Tileset);
  return (layer as Phaser.Tilemaps.TilemapLayer).setScale(1 / DETAIL);
}
