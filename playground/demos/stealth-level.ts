import Phaser from 'phaser';
import type { Source } from 'sightline/phaser';

const [TILE, ROOM, ACROSS, DOWN] = [32, 11, 4, 3];
export const WORLD = {
  x: 0,
  y: 0,
  width: (ACROSS * ROOM + 1) * TILE,
  height: (DOWN * ROOM + 1) * TILE,
};
export const ROOMS = ACROSS * DOWN;

/** The point that is this many tiles into a room. Rooms are numbered in reading order. */
export function spot(room: number, x: number, y: number): { x: number; y: number } {
  const [column, row] = [room % ACROSS, Math.floor(room / ACROSS)];
  return { x: (column * ROOM + x) * TILE, y: (row * ROOM + y) * TILE };
}

/** Draws rooms with doorways, blocks, pillars and a sliding door, and returns what is solid. */
export function buildLevel(scene: Phaser.Scene): Source[] {
  const { add, textures } = scene;
  if (!textures.exists('tiles')) paintTiles(textures);
  const random = new Phaser.Math.RandomDataGenerator(['vault']);
  const map = scene.make.tilemap({
    width: WORLD.width / TILE,
    height: WORLD.height / TILE,
    tileWidth: TILE,
    tileHeight: TILE,
  });
  const tiles = map.addTilesetImage('tiles') as Phaser.Tilemaps.Tileset;
  map.createBlankLayer('floor', tiles)?.fill(0);
  const walls = map.createBlankLayer('walls', tiles) as Phaser.Tilemaps.TilemapLayer;
  walls.setCollision(1).forEachTile(({ x, y }) => {
    const border = x === 0 || y === 0 || x === map.width - 1 || y === map.height - 1;
    const doorway = [x % ROOM, y % ROOM].some((at) => at === 5 || at === 6);
    if (border || ((x % ROOM === 0 || y % ROOM === 0) && !doorway)) walls.putTileAt(1, x, y);
  });

  const { x, y } = spot(6, 0.5, 6);
  const door = add.rectangle(x, y, 14, 2 * TILE, 0xd98c3f);
  scene.tweens.add({
    targets: door,
    y: y - 2 * TILE,
    yoyo: true,
    repeat: -1,
    hold: 1500,
    repeatDelay: 1500,
  });
  const solid: Source[] = [walls, door];
  for (let room = 0; room < ROOMS; room++) {
    const places = [
      [4, 4],
      [7, 4],
      [4, 7],
      [7, 7],
      [5, 4],
      [7, 6],
      [4, 6],
    ];
    const cover = random.shuffle(places).map(([x, y]) => spot(room, x + 0.5, y + 0.5));
    for (const { x, y } of cover.slice(0, 3)) walls.putTileAtWorldXY(1, x, y);
    const pillar = add.circle(cover[3].x, cover[3].y, 14, 0x46547f);
    solid.push(pillar.setStrokeStyle(2, 0x6272a6));
  }
  return solid;
}

function paintTiles(textures: Phaser.Textures.TextureManager): void {
  const texture = textures.createCanvas('tiles', 2 * TILE, TILE) as Phaser.Textures.CanvasTexture;
  const squares = [
    ['#b9bfcc', 0, 0],
    ['#d9dde6', 0, 1],
    ['#39456b', 1, 0],
    ['#46547f', 1, 2],
  ] as const;
  for (const [color, tile, inset] of squares) {
    texture.context.fillStyle = color;
    texture.context.fillRect(tile * TILE + inset, inset, TILE - 2 * inset, TILE - 2 * inset);
  }
  texture.refresh();
}
