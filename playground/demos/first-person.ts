import Phaser from 'phaser';
import { Mover, Region, Shape } from 'sightline';
import { door, lights, scene, sprites, view } from './first-person-level';

class FirstPerson extends Phaser.Scene {
  eye = { x: 235, y: 800, angle: -1.45, fov: 1.25, sprites };
  body = new Mover(Shape.circle(0, 0, 14), { x: this.eye.x, y: this.eye.y });
  seen = new Region();
  picture!: Phaser.Textures.CanvasTexture;
  map!: Phaser.GameObjects.Graphics;
  keys!: Record<string, Phaser.Input.Keyboard.Key>;

  create(): void {
    this.picture = this.textures.createCanvas('view', 640, 540) as Phaser.Textures.CanvasTexture;
    this.add.image(0, 0, 'view').setOrigin(0);
    this.map = this.add.graphics({ x: 652, y: 16 }).setScale(0.57);
    this.keys = this.input.keyboard?.addKeys('W,A,S,D,UP,DOWN,LEFT,RIGHT') as typeof this.keys;
  }

  override update(time: number, delta: number): void {
    const { eye, picture } = this;
    const { isDown, x, y, downX, downY } = this.input.activePointer;
    const axis = (plus: string, minus: string): number =>
      Number(this.keys[plus].isDown) - Number(this.keys[minus].isDown);
    eye.angle += ((axis('RIGHT', 'LEFT') + (isDown ? (x - downX) / 200 : 0)) * delta) / 450;
    const ahead = axis('W', 'S') + axis('UP', 'DOWN') + (isDown ? (downY - y) / 100 : 0);
    const step = new Phaser.Math.Vector2(ahead, axis('D', 'A')).limit(1).rotate(eye.angle);
    step.scale(0.18 * delta);

    const start = performance.now();
    scene.setPose(door, 260, 150, time / 2500);
    for (const i of [1, 2]) view.setLight(i, scene, lights[i]);
    ({ x: eye.x, y: eye.y } = scene.move(this.body, step.x, step.y));
    scene.visibility(eye.x, eye.y, eye, this.seen);
    view.render(scene, eye, picture.imageData);
    this.registry.set('milliseconds', performance.now() - start);

    picture.putData(picture.imageData, 0, 0).refresh();
    this.drawMap();
  }

  drawMap(): void {
    const { map, eye, seen } = this;
    map
      .clear()
      .fillStyle(0xffc857, 0.3)
      .fillPoints(seen.points as Phaser.Math.Vector2[]);
    map.lineStyle(4, 0x566388).fillStyle(0x566388);
    for (const id of scene.ids()) {
      const { shape } = scene.get(id);
      if (shape?.radius) map.fillCircle(shape.points[0].x, shape.points[0].y, shape.radius);
      for (const { x1, y1, x2, y2 } of scene.edges(id)) map.lineBetween(x1, y1, x2, y2);
    }
    map.lineStyle(5, 0xffe9b8);
    for (const { x1, y1, x2, y2 } of seen.walls()) map.lineBetween(x1, y1, x2, y2);
    for (const { x, y, color } of lights) map.fillStyle(color).fillCircle(x, y, 7);
    map.fillStyle(0xffffff).fillCircle(eye.x, eye.y, 11);
  }
}

export default new Phaser.Game({
  parent: 'game',
  width: 960,
  height: 540,
  backgroundColor: 0x0f1420,
  scene: FirstPerson,
});
