import { Mask, Shape, type Light, type Paint } from '../../index.js';
import { sameList } from './read/outline.js';
import { Levels, packColor, type PixelBox } from './overlay.js';
import type { SightQueries } from './sight-queries.js';
import { Viewpoint, type ViewpointConfig } from './eyes/viewpoint.js';

export type LampConfig = ViewpointConfig &
  Partial<Pick<Lamp, 'color' | 'intensity' | 'falloff' | 'radius' | 'samples'>>;

/** Mask sides are multiples of this, so that a flickering range seldom needs a new mask. */
const SIDE_STEP = 16;

/** A light of a `Lighting` layer. It is painted again only when it or something in range changes. */
export class Lamp extends Viewpoint {
  override range = 300;
  /** 0xRRGGBB. */
  color = 0xffffff;
  /** Above 1, the middle burns out. */
  intensity = 1;
  falloff: NonNullable<Paint['falloff']> = 'smooth';
  /** Of the glowing disc. Above 0, shadows have soft edges. */
  radius = 0;
  /** Points of the disc to shine from, each costing a region. */
  samples = 16;

  private mask: Mask | null = null;
  private levels = new Levels(0);
  /** Where `levels` lies, or null if the lamp lights nothing in view. */
  private box: PixelBox | null = null;
  private paintedFor: unknown[] = [];
  private nearby: number[] = [];
  private checkedAt = -1;
  private readonly tints = new Int32Array(256);
  private tintedFor = NaN;

  /** @internal */
  constructor(
    sight: SightQueries,
    private readonly lighting: { forget(lamp: Lamp): void },
    config: LampConfig,
  ) {
    super(sight);
    this.set(config);
  }

  override set(config: LampConfig): this {
    return super.set(config);
  }

  destroy(): void {
    this.lighting.forget(this);
    this.mask?.destroy();
    this.mask = null;
  }

  /** @internal Brings its own pixels up to date, and returns whether they have changed. */
  paint(view: PixelBox, pixelSize: number): boolean {
    if (this.orphaned) this.destroy();
    const shone = this.box !== null;
    const { range, fov, layers, intensity, falloff, radius, samples } = this;
    const light = { ...this.pose, range, fov, layers, intensity, falloff, radius, samples };
    const box = (this.box = this.open && intensity !== 0 ? reach(light, view, pixelSize) : null);
    if (!box) return shone;
    const state = [...Object.values(light), ...Object.values(box), pixelSize, ...this.ignoredIds()];
    const moved = !sameList(state, this.paintedFor);
    if (!this.wallsChanged(light, moved)) return this.tint() || !shone;
    this.paintedFor = [];
    const mask = this.maskFor(box, pixelSize);
    const { geometry } = this.sight;
    this.sight.filtered<Light, unknown>({ ...light, ignore: this.ignored() }, (filtered) =>
      mask.paintLight(geometry, filtered),
    );
    mask.read(this.levels.bytes);
    this.sight.work.regions += radius > 0 ? samples : 1;
    this.paintedFor = state;
    this.tint();
    return true;
  }

  /** @internal Adds its light to the view's pixels. */
  addTo(pixels: Int32Array, view: PixelBox): void {
    const { box, levels, tints } = this;
    if (!box) return;
    const left = Math.max(box.column, view.column);
    const count = Math.min(box.column + box.width, view.column + view.width) - left;
    const bottom = Math.min(box.row + box.height, view.row + view.height);
    for (let row = Math.max(box.row, view.row); row < bottom; row++) {
      const from = ((row - box.row) * box.width + left - box.column) | 0;
      const to = ((row - view.row) * view.width + left - view.column) | 0;
      addRow(pixels, to, levels, from, count, tints);
    }
  }

  /** Whether the obstacles in range are not as they were. A lamp that has moved need not ask. */
  private wallsChanged({ x, y }: Light, moved: boolean): boolean {
    const tracker = this.sight.settled();
    const edited = tracker.revision !== this.checkedAt;
    this.checkedAt = tracker.revision;
    const before = this.nearby;
    if (moved || (edited && this.range === Infinity)) {
      this.nearby = [];
      return true;
    }
    if (this.range === Infinity || (!edited && before.length > 0)) return false;
    const ids = tracker.scene.obstaclesOverlapping(Shape.circle(x, y, this.range + this.radius));
    const versions = ids.sort((a, b) => a - b).map((id) => tracker.pieces.get(id)?.version ?? 0);
    this.nearby = [tracker.outsideEdits, ...ids, ...versions];
    return edited && !sameList(before, this.nearby);
  }

  private maskFor({ column, row, width, height }: PixelBox, pixelSize: number): Mask {
    if (this.mask?.width !== width || this.mask.height !== height) {
      this.mask?.destroy();
      this.mask = new Mask(width, height);
      this.levels = new Levels(width * height);
    }
    const { mask } = this;
    mask.x = column * pixelSize;
    mask.y = row * pixelSize;
    mask.pixelWidth = mask.pixelHeight = pixelSize;
    mask.clear();
    return mask;
  }

  /** Returns whether the colour has changed. */
  private tint(): boolean {
    if (this.tintedFor === this.color) return false;
    this.tintedFor = this.color;
    for (let level = 0; level < 256; level++)
      this.tints[level] = packColor(this.color, level / 255);
    return true;
  }
}

/** The pixels to paint: all in range, so that they outlast scrolling, unless the view is smaller. */
function reach(light: Light, view: PixelBox, pixelSize: number): PixelBox | null {
  const half = ((light.range ?? Infinity) + (light.radius ?? 0)) / pixelSize;
  const [x, y] = [light.x / pixelSize, light.y / pixelSize];
  if (x + half < view.column || x - half > view.column + view.width) return null;
  if (y + half < view.row || y - half > view.row + view.height) return null;
  const side = SIDE_STEP * Math.ceil((2 * Math.max(half, 0) + 2) / SIDE_STEP);
  if (!(side * side <= view.width * view.height)) return view;
  return { column: Math.floor(x - half), row: Math.floor(y - half), width: side, height: side };
}

function addRow(
  pixels: Int32Array,
  to: number,
  { bytes, fours }: Levels,
  from: number,
  count: number,
  tints: Int32Array,
): void {
  const [end, shift] = [from + count, to - from];
  for (let i = from; i < end; i++) {
    if (fours[i >> 2] === 0) i |= 3;
    else pixels[i + shift] = addColors(pixels[i + shift], tints[bytes[i]]);
  }
}

/** Adds byte to byte, each stopping at 255. */
function addColors(a: number, b: number): number {
  const low = ((a & 0x7f7f7f) + (b & 0x7f7f7f)) | 0;
  const carried = (((a & b) | ((a | b) & low)) & 0x808080) >> 7;
  return low | ((a | b) & 0xff808080) | Math.imul(carried, 255);
}
