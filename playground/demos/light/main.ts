import Phaser from 'phaser';
import type { Vec2 } from 'sightline';
import type { Lighting } from 'sightline/phaser';
import { Demo, play, type Drag } from '../../site/demo';
import { glow } from '../../site/paint';
import { WORLD, buildYard } from './yard';

const { Clamp } = Phaser.Math;
const COLORS = [0x2f7bff, 0xff2f7b, 0x22d39a, 0xa45bff, 0xff7a2f];
/** What is drawn above the lighting, at depth 1000, keeps its own colours. */
const UNLIT = 1001;

type Bulb = Phaser.GameObjects.Image;

class Light extends Demo {
  lighting!: Lighting;
  torch!: Bulb;
  lamps = new Set<Bulb>();
  lampsMade = 0;
  mill!: Phaser.GameObjects.Shape;
  softness!: HTMLInputElement;

  create(): void {
    this.showWhole(WORLD);
    const { things, mill } = buildYard(this);
    this.mill = mill;
    this.lighting = this.sightline.add(things).createLighting({ ambient: 0x161a2c });
    this.torch = this.add.image(470, 270, glow(this)).setScale(0.6).setDepth(UNLIT);
    this.lighting.addLight({ follow: this.torch, color: 0xffc27a, range: 520, intensity: 1.2 });
    this.addLamp({ x: 100, y: 440 });
    this.addLamp({ x: 860, y: 110 });

    this.softness = this.panel.slider('Softness', 0, 30, 9);
    this.panel.button('Remove all lamps', 'KeyC', () => {
      for (const bulb of this.lamps) this.removeLamp(bulb);
    });
    this.keys.on('Space', () => this.tap(this.torch));
  }

  addLamp({ x, y }: Vec2): void {
    const color = COLORS[this.lampsMade++ % COLORS.length];
    const bulb = this.add.image(x, y, glow(this)).setScale(0.4).setDepth(UNLIT);
    this.lighting.addLight({ follow: bulb, color, range: 440 });
    this.lamps.add(bulb);
  }

  /** A lamp ends with the object that it follows. */
  removeLamp(bulb: Bulb): void {
    bulb.destroy();
    this.lamps.delete(bulb);
  }

  lampAt(at: Vec2): Bulb | undefined {
    return [...this.lamps].find((bulb) => this.isAt(bulb, at));
  }

  grab(at: Vec2): Drag {
    const bulb = this.lampAt(at) ?? this.torch;
    return (to) => carry(bulb, to);
  }

  hover(at: Vec2): void {
    carry(this.torch, at);
  }

  tap(at: Vec2): void {
    const bulb = this.lampAt(at);
    if (bulb) this.removeLamp(bulb);
    else this.addLamp(at);
  }

  override update(_: number, delta: number): void {
    const { torch, softness, lighting, lamps } = this;
    this.mill.rotation += delta / 2200;
    carry(torch, this.steering.scale(0.3 * delta).add(torch));
    softness.valueAsNumber += (this.keys.axis('KeyQ', 'KeyE') * delta) / 50;
    for (const light of lighting.lights) light.radius = softness.valueAsNumber;
    this.panel.say(`A torch and ${lamps.size} ${lamps.size === 1 ? 'lamp' : 'lamps'}`);
  }
}

function carry(bulb: Bulb, { x, y }: Vec2): void {
  bulb.setPosition(Clamp(x, 0, WORLD.width), Clamp(y, 0, WORLD.height));
}

export default play(Light);
