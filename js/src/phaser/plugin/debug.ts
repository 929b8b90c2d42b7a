import type Phaser from './phaser-types.js';
import { angleOf, direction, type Hit, type Id, type Region, type Vec2 } from '../../index.js';
import { limitCameras } from './cameras.js';
import { checkSettings, type Rule } from './read/check.js';
import type { SightQueries } from './sight-queries.js';

/** Colours are 0xRRGGBB, or false to leave that out. */
export interface DebugStyle {
  edges: number | false;
  corners: number | false;
  /** The box round each obstacle. */
  boxes: number | false;
  rays: number | false;
  hits: number | false;
  regions: number | false;
  depth: number;
}

const DEFAULT_STYLE: DebugStyle = {
  edges: 0x00e5ff,
  corners: 0xffffff,
  boxes: false,
  rays: 0x66ff66,
  hits: 0xff3d81,
  regions: 0xffd54a,
  depth: 2000,
};
const COLOR: Rule = ['a number 0xRRGGBB, or false', (it) => it === false || Number.isFinite(it)];
const DEPTH: Rule = ['a number', (it) => typeof it === 'number'];
/** How long a ray that hits nothing is drawn, at most. */
const FAR = 10000;

export class DebugDrawing {
  private readonly style: DebugStyle;
  private readonly graphics: Phaser.GameObjects.Graphics;
  private rays: Vec2[][] = [];
  private hits: Vec2[] = [];
  private regions = new Map<Region, Vec2[]>();

  constructor(
    private readonly sight: SightQueries,
    style: Partial<DebugStyle>,
  ) {
    checkSettings('setDebug', style, (key) =>
      key === 'depth' ? DEPTH : key in DEFAULT_STYLE ? COLOR : undefined,
    );
    sight.settled();
    this.style = { ...DEFAULT_STYLE, ...style };
    this.graphics = limitCameras(sight.scene.sys.add.graphics().setDepth(this.style.depth));
  }

  addRay(x: number, y: number, dx: number, dy: number, range = FAR, hits: readonly Hit[]): void {
    const points = copy(hits);
    const along = direction(angleOf(dx, dy));
    const length = Math.min(range, FAR);
    const missed = { x: x + along.x * length, y: y + along.y * length };
    this.hits.push(...points);
    this.rays.push([{ x, y }, ...(points.length ? points : [missed])]);
  }

  addRegion(region: Region): void {
    this.regions.set(region, copy(region.points));
  }

  /** Draws the obstacles, these regions, and what was asked since the last time. */
  draw(regions: readonly Region[]): void {
    const { graphics, style } = this;
    for (const region of regions) this.addRegion(region);
    graphics.clear();
    for (const id of this.sight.geometry.ids()) this.drawObstacle(id);
    for (const points of this.regions.values()) this.drawPath(style.regions, points, true);
    for (const points of this.rays) this.drawPath(style.rays, points, false);
    this.drawDots(style.hits, this.hits, 6);
    this.rays = [];
    this.hits = [];
    this.regions.clear();
  }

  release(): void {
    this.graphics.destroy();
  }

  private drawObstacle(id: Id): void {
    const { graphics, style } = this;
    const { geometry } = this.sight;
    const { shape, bounds, enabled } = geometry.get(id);
    if (!enabled) return;
    if (style.boxes !== false) {
      graphics
        .lineStyle(1, style.boxes)
        .strokeRect(bounds.x, bounds.y, bounds.width, bounds.height);
    }
    if (shape?.kind === 'circle' && style.edges !== false) {
      const [{ x, y }] = shape.points;
      graphics.lineStyle(1, style.edges).strokeCircle(x, y, shape.radius);
    }
    for (const { x1, y1, x2, y2 } of geometry.edges(id)) {
      const ends = [
        { x: x1, y: y1 },
        { x: x2, y: y2 },
      ];
      this.drawPath(style.edges, ends, false);
      this.drawDots(style.corners, ends, 3);
    }
  }

  private drawPath(color: number | false, points: Vec2[], closed: boolean): void {
    if (color === false || points.length < 2) return;
    this.graphics.lineStyle(1, color).strokePoints(points as Phaser.Math.Vector2[], closed);
  }

  private drawDots(color: number | false, points: readonly Vec2[], size: number): void {
    if (color === false) return;
    this.graphics.fillStyle(color);
    for (const { x, y } of points) this.graphics.fillRect(x - size / 2, y - size / 2, size, size);
  }
}

function copy(points: readonly Vec2[]): Vec2[] {
  return points.map(({ x, y }) => ({ x, y }));
}
