// Finds the sprites and tiles that have normal maps, and those that are drawn over them.
import type { Box } from '../../../index.js';
import type { Matrix, NormalSurface } from '../../../webgl/index.js';
import { boxThrough, inverse } from '../../../webgl/viewport.js';
import type Phaser from '../phaser-types.js';
import type { CameraView } from './overlay.js';

type GameObject = Phaser.GameObjects.GameObject;
type Sprite = Phaser.GameObjects.Sprite;
type Texture = Phaser.Textures.Texture;

/** The surfaces drawn before `layer`, from the first that has a normal map on. */
export function surfacesBelow(layer: GameObject, view: CameraView): NormalSurface[] {
  const { textures, displayList } = layer.scene.sys;
  const all = Object.values(textures.list) as Texture[];
  if (!all.some((texture) => texture.dataSource.length > 0)) return [];
  const collector = new Collector(view);
  const end = displayList.list.indexOf(layer);
  for (const object of end < 0 ? displayList.list : displayList.list.slice(0, end)) {
    collector.add(object);
  }
  return collector.surfaces;
}

/** The matrix that does `inner` and then `outer`. */
function times(outer: Matrix, inner: Matrix): Matrix {
  const { a, b, c, d, e, f } = outer;
  return {
    a: a * inner.a + c * inner.b,
    b: b * inner.a + d * inner.b,
    c: a * inner.c + c * inner.d,
    d: b * inner.c + d * inner.d,
    e: a * inner.e + c * inner.f + e,
    f: b * inner.e + d * inner.f + f,
  };
}

/** From the unit square to the box, whose size may be negative. */
function onto(x: number, y: number, width: number, height: number): Matrix {
  return { a: width, b: 0, c: 0, d: height, e: x, f: y };
}

/** Phaser.BlendModes.NORMAL. A container's default is below it. */
const NORMAL_BLEND = 0;
const UNIT = { x: 0, y: 0, width: 1, height: 1 };

class Collector {
  readonly surfaces: NormalSurface[] = [];

  constructor(private readonly view: CameraView) {}

  /** `outerAlpha` is that of the containers round it. */
  add(object: GameObject, outerAlpha = 1): void {
    const { alpha: own = 1, blendMode } = object as Sprite;
    const alpha = outerAlpha * own;
    if (!object.willRender(this.view.camera) || alpha < 0.5) return;
    // A glow or a shade is blended with the relief below it, and does not hide that.
    if (Number(blendMode) > NORMAL_BLEND) return;
    if ('list' in object) for (const member of object.list as GameObject[]) this.add(member, alpha);
    else if ('gidMap' in object) this.addTiles(object as Phaser.Tilemaps.TilemapLayer);
    else if (object.type === 'TileSprite') this.addRepeats(object as Phaser.GameObjects.TileSprite);
    else if (object.type === 'Rectangle') this.addPlain(object as Phaser.GameObjects.Rectangle);
    else if ('setCrop' in object && 'frame' in object) this.addSprite(object as Sprite);
  }

  /** From the object's own space to the world that the camera shows. */
  private placeOf(
    object: Pick<Sprite, 'getWorldTransformMatrix' | 'scrollFactorX' | 'scrollFactorY'>,
  ): Matrix {
    const { a, b, c, d, e, f } = object.getWorldTransformMatrix();
    const { scrollX, scrollY } = this.view.camera;
    const [x, y] = [scrollX * (1 - object.scrollFactorX), scrollY * (1 - object.scrollFactorY)];
    return { a, b, c, d, e: e + x, f: f + y };
  }

  /** Whether a picture in this texture has any effect on the normals. */
  private matters(texture: Texture | null): boolean {
    return this.surfaces.length > 0 || (texture !== null && texture.dataSource.length > 0);
  }

  private isInView(matrix: Matrix): boolean {
    const { x, y, width, height } = boxThrough(matrix, UNIT);
    const { box } = this.view;
    return (
      x < box.x + box.width && x + width > box.x && y < box.y + box.height && y + height > box.y
    );
  }

  /** `cut` is in the pixels of the texture's source. */
  private push(texture: Texture, sourceIndex: number, cut: Box, matrix: Matrix): void {
    const { glTexture, width, height } = texture.source[sourceIndex];
    if (!glTexture || !this.matters(texture) || !this.isInView(matrix)) return;
    const v = (y: number): number => (glTexture.flipY ? 1 - y / height : y / height);
    this.surfaces.push({
      texture: glTexture.webGLTexture,
      normalMap: texture.dataSource[sourceIndex]?.glTexture?.webGLTexture ?? null,
      matrix,
      uv: [cut.x / width, v(cut.y), (cut.x + cut.width) / width, v(cut.y + cut.height)],
    });
  }

  private addPlain(box: Phaser.GameObjects.Rectangle): void {
    if (!this.matters(null) || !box.isFilled || box.fillAlpha * box.alpha < 0.5) return;
    const own = onto(-box.displayOriginX, -box.displayOriginY, box.width, box.height);
    const matrix = times(this.placeOf(box), own);
    if (this.isInView(matrix))
      this.surfaces.push({ texture: null, normalMap: null, matrix, uv: [0, 0, 1, 1] });
  }

  private addSprite(sprite: Sprite): void {
    const { frame, texture, flipX, flipY } = sprite;
    if (!frame || !this.matters(texture)) return;
    const { x, y, width, height } = sprite.isCropped
      ? (sprite as unknown as { _crop: Box })._crop
      : { x: 0, y: 0, width: frame.cutWidth, height: frame.cutHeight };
    const scale = 1 / (frame.source.resolution || 1);
    const { displayOriginX: originX, displayOriginY: originY } = sprite;
    // A flip mirrors the untrimmed frame about its middle, or about its pivot if it has one.
    const mirror = onto(
      flipX ? (frame.customPivot ? originX : frame.realWidth * scale - originX) : -originX,
      flipY ? (frame.customPivot ? originY : frame.realHeight * scale - originY) : -originY,
      flipX ? -scale : scale,
      flipY ? -scale : scale,
    );
    const own = times(mirror, onto(frame.x + x, frame.y + y, width, height));
    const cut = { x: frame.cutX + x, y: frame.cutY + y, width, height };
    this.push(texture, frame.sourceIndex, cut, times(this.placeOf(sprite), own));
  }

  private addRepeats(sprite: Phaser.GameObjects.TileSprite): void {
    // Phaser 3 keeps the pattern apart from the sprite's own canvas.
    const frame =
      (sprite as unknown as { displayFrame?: Phaser.Textures.Frame }).displayFrame ?? sprite.frame;
    const { tileScaleX, tileScaleY, tilePositionX: left, tilePositionY: top } = sprite;
    const own = onto(
      (sprite.flipX ? sprite.width : 0) - sprite.displayOriginX,
      (sprite.flipY ? sprite.height : 0) - sprite.displayOriginY,
      sprite.flipX ? -tileScaleX : tileScaleX,
      sprite.flipY ? -tileScaleY : tileScaleY,
    );
    const place = times(times(this.placeOf(sprite), own), onto(-left, -top, 1, 1));
    const toPattern = inverse(place);
    if (!toPattern || !this.matters(frame.texture)) return;
    const seen = boxThrough(toPattern, this.view.box);
    const right = Math.min(left + sprite.width / tileScaleX, seen.x + seen.width);
    const bottom = Math.min(top + sprite.height / tileScaleY, seen.y + seen.height);
    for (const [y, cutY, height] of repeats(Math.max(top, seen.y), bottom, frame.cutHeight)) {
      for (const [x, cutX, width] of repeats(Math.max(left, seen.x), right, frame.cutWidth)) {
        const cut = { x: frame.cutX + cutX, y: frame.cutY + cutY, width, height };
        this.push(frame.texture, frame.sourceIndex, cut, times(place, onto(x, y, width, height)));
      }
    }
  }

  private addTiles(layer: Phaser.Tilemaps.TilemapLayer): void {
    const tilesets = [layer.tileset].flat();
    if (!tilesets.some((tileset) => this.matters(tileset.image))) return;
    const place = this.placeOf(layer);
    const { x, y, width, height } = this.view.box;
    // Phaser 4's GPU layers do not cull.
    const tiles =
      layer.cull?.(this.view.camera) ?? layer.getTilesWithinWorldXY(x, y, width, height);
    for (const tile of tiles) {
      // Nor do they map indexes to their one tileset.
      const tileset = Array.isArray(layer.tileset) ? layer.gidMap[tile.index] : tilesets[0];
      const corner = tileset?.getTileTextureCoordinates(tile.index) as Box | null;
      if (!corner || !tileset.image || !tile.visible) continue;
      const { tileWidth, tileHeight, tileOffset } = tileset;
      const [across, down] = [
        tile.flipX ? -tileWidth : tileWidth,
        tile.flipY ? -tileHeight : tileHeight,
      ];
      const [cos, sin] = [Math.cos(tile.rotation), Math.sin(tile.rotation)];
      const [e, f] = [
        tile.pixelX + tileWidth / 2 - tileOffset.x,
        tile.pixelY + tileHeight / 2 - tileOffset.y,
      ];
      const own = times(
        { a: cos, b: sin, c: -sin, d: cos, e, f },
        onto(-across / 2, -down / 2, across, down),
      );
      const cut = { x: corner.x, y: corner.y, width: tileWidth, height: tileHeight };
      this.push(tileset.image, 0, cut, times(place, own));
    }
  }
}

/** A pattern that repeats more often than this across the view is too fine to show relief. */
const MOST_REPEATS = 256;

/** Cuts a stretch where a pattern repeats. Each part has a start, an offset in the pattern and a size. */
function repeats(from: number, to: number, period: number): number[][] {
  const parts = [];
  if (!((to - from) / period <= MOST_REPEATS)) return [];
  for (let i = Math.floor(from / period); i * period < to; i++) {
    const start = Math.max(i * period, from);
    parts.push([start, start - i * period, Math.min((i + 1) * period, to) - start]);
  }
  return parts;
}
