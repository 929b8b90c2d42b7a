import Phaser from 'phaser';
import { SightlinePlugin, type Lamp, type Lighting } from 'sightline/phaser';

const COLORS = [0x2f7bff, 0xff2f7b, 0x22d39a, 0xa45bff];

class Light extends Phaser.Scene {
  declare sightline: SightlinePlugin;
  lighting!: Lighting;
  torch!: Lamp;

  create(): void {
    const { add, input } = this;
    const floor = add.graphics();
    for (let i = 0; i < 16 * 9; i++) {
      floor.fillStyle(0x010101 * Phaser.Math.Between(236, 255));
      floor.fillRect(60 * (i % 16) + 1, 60 * Math.floor(i / 16) + 1, 58, 58);
    }
    const cross = add.star(660, 190, 3, 14, 62);
    const things = [
      cross,
      ...[0, 1, 2, 3].map((i) => add.circle(270 + 80 * i, 400, 15)),
      add.rectangle(330, 170, 56, 56).setAngle(20),
      add.rectangle(170, 260, 16, 130),
      add.triangle(690, 390, 0, 60, 35, 0, 70, 60),
      add.ellipse(490, 100, 80, 36),
      add.circle(810, 280, 22),
    ];
    for (const it of things) it.setFillStyle(0x6a7288).setStrokeStyle(2, 0x2a3044);
    this.tweens.add({ targets: cross, angle: 360, duration: 14_000, repeat: -1 });

    this.lighting = this.sightline.add(things).createLighting({ ambient: 0x141828 });
    this.addLamp(90, 460);
    this.addLamp(880, 90);
    const bulb = add.circle(470, 260, 9, 0xffffff).setDepth(1002);
    this.torch = this.lighting.addLight({ follow: bulb, color: 0xffc27a, range: 480, radius: 9 });

    input.on('pointermove', ({ x, y }: Phaser.Input.Pointer) => bulb.setPosition(x, y));
    input.on('pointerdown', ({ x, y }: Phaser.Input.Pointer) => this.addLamp(x, y));
    input.on('wheel', ({ deltaY }: Phaser.Input.Pointer) => {
      this.torch.radius = Phaser.Math.Clamp(this.torch.radius - 3 * Math.sign(deltaY), 0, 30);
      bulb.radius = Math.max(3, this.torch.radius);
    });
  }

  addLamp(x: number, y: number): void {
    const color = COLORS[this.lighting.lights.size % COLORS.length];
    const bulb = this.add.circle(x, y, 6, 0xffffff).setStrokeStyle(3, color).setDepth(1002);
    this.lighting.addLight({ follow: bulb, color, range: 400, radius: 6 });
  }

  override update(): void {
    this.registry.set('milliseconds', this.sightline.stats.milliseconds);
  }
}

export default new Phaser.Game({
  parent: 'game',
  width: 960,
  height: 540,
  backgroundColor: 0xb8b8b8,
  plugins: { scene: [{ key: 'sightline', plugin: SightlinePlugin, mapping: 'sightline' }] },
  scene: Light,
});
