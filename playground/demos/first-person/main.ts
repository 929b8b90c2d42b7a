import Phaser from 'phaser';
import { Mover, Region, Shape, type Vec2 } from 'sightline';
import { Demo, play, type Drag } from '../../site/demo';
import { PROP, SEEN_PAST, WALL, door, lights, scene, sprites, view } from './level';

const MAP = { width: 520, height: 890 };
const MAP_COLORS = { [WALL]: 0x9fb0d8, [SEEN_PAST]: 0x4cc9f0, [PROP]: 0x57d98a };
/** The picture has at most this many pixels, however large the canvas is. */
const PIXELS = 640_000;

class FirstPerson extends Demo {
  eye = { x: 235, y: 800, angle: -1.45, fov: 1.25, layers: WALL | SEEN_PAST, sprites };
  body = new Mover(Shape.circle(0, 0, 14), { x: this.eye.x, y: this.eye.y });
  seen = new Region();
  texture!: Phaser.Textures.CanvasTexture;
  picture!: Phaser.GameObjects.Image;
  map!: Phaser.GameObjects.Graphics;
  /** The point of the canvas whose contents are named. */
  aim!: Phaser.GameObjects.Arc;

  create(): void {
    this.texture = this.textures.createCanvas('view', 1, 1) as Phaser.Textures.CanvasTexture;
    this.picture = this.add.image(0, 0, 'view').setOrigin(0);
    this.map = this.add.graphics();
    this.aim = this.add.circle(0, 0, 5).setStrokeStyle(2, 0xffffff, 0.8);
    this.panel.button('Show or hide the map', 'KeyM', () => this.map.setVisible(!this.map.visible));
    this.layOut((width, height) => {
      const shrink = Math.max(Math.sqrt((width * height) / PIXELS), 1);
      this.texture.setSize(Math.ceil(width / shrink), Math.ceil(height / shrink)).update();
      this.picture.setTexture('view').setScale(shrink);
      this.eye.fov = width > height ? 1.35 : 1;
      const scale = Math.min(0.6 * height, 0.55 * width) / MAP.height;
      this.map.setScale(scale).setPosition(width - (MAP.width + 30) * scale, 0);
      this.map.y = height - (MAP.height + 30) * scale;
      this.aim.setPosition(width / 2, height / 2);
    });
  }

  grab(): Drag {
    return 'stick';
  }

  tap(at: Vec2): void {
    this.aim.copyPosition(at);
  }

  override update(_: number, delta: number): void {
    const { eye, keys, texture } = this;
    const { stick } = this.gestures;
    eye.angle += ((keys.axis('ArrowLeft', 'ArrowRight') + stick.x) * delta) / 500;
    const ahead = keys.axis(['KeyS', 'ArrowDown'], ['KeyW', 'ArrowUp']) - stick.y;
    const step = new Phaser.Math.Vector2(ahead, keys.axis('KeyA', 'KeyD')).limit(1);
    step.rotate(eye.angle).scale(0.18 * delta);

    this.timed(() => {
      scene.setPose(door, 260, 150, this.clock / 2.5);
      ({ x: eye.x, y: eye.y } = scene.move(this.body, step.x, step.y));
      scene.visibility(eye.x, eye.y, { angle: eye.angle, fov: eye.fov, layers: WALL }, this.seen);
      // These two lights reach the door.
      for (const i of [1, 2]) view.setLight(i, scene, lights[i]);
      view.render(scene, eye, texture.imageData);
    });
    texture.putData(texture.imageData, 0, 0).refresh();
    this.panel.say(this.nameAt(this.aim));
    this.drawMap();
  }

  nameAt({ x, y }: Vec2): string {
    const picked = view.pick(x / this.picture.scaleX, y / this.picture.scaleY);
    if (!picked) return '';
    const sprite = sprites[picked.sprite];
    const obstacle = scene.has(picked.id) && scene.user(picked.id);
    const name = sprite ? `A ${sprite.texture}` : obstacle || `The ${picked.kind}`;
    return `${name}, ${Math.round(picked.depth)} away`;
  }

  drawMap(): void {
    const { map, eye, seen } = this;
    map
      .clear()
      .fillStyle(0x0a0d14, 0.78)
      .fillRoundedRect(-10, 0, MAP.width + 20, MAP.height, 24);
    map.fillStyle(0xffc857, 0.35).fillPoints(seen.points as Phaser.Math.Vector2[]);
    for (const id of scene.ids()) {
      const { shape, layers } = scene.get(id);
      map.lineStyle(5, MAP_COLORS[layers]).fillStyle(MAP_COLORS[layers]);
      if (shape?.radius) map.fillCircle(shape.points[0].x, shape.points[0].y, shape.radius);
      for (const { x1, y1, x2, y2 } of scene.edges(id)) map.lineBetween(x1, y1, x2, y2);
    }
    map.lineStyle(7, 0xffe9b8);
    for (const { x1, y1, x2, y2 } of seen.walls()) map.lineBetween(x1, y1, x2, y2);
    for (const { x, y, color } of lights) map.fillStyle(color).fillCircle(x, y, 7);
    map.fillStyle(0xffffff).fillCircle(eye.x, eye.y, 14);
  }
}

export default play(FirstPerson);
