import Phaser from 'phaser';
import type { Vec2 } from 'sightline';
import type { Eye, Lamp, Lighting, Walker } from 'sightline/phaser';
import type { Demo } from '../../site/demo';
import { picture } from '../../site/paint';
import { WALL } from './level';

const { Angle } = Phaser.Math;
const CONE = { fov: 1.15, range: 250, layers: WALL };
/** Over the lighting, at depth 1000, and under the fog, at 1001. */
export const ACTORS = 1000.7;
const SEARCH_SECONDS = 2.5;
const MOODS = {
  patrol: { speed: 55, color: 0xffe2a0, sign: null },
  investigate: { speed: 100, color: 0xffb030, sign: '?' },
  chase: { speed: 135, color: 0xff3828, sign: '!' },
  search: { speed: 0, color: 0xffb030, sign: '?' },
};

type Image = Phaser.GameObjects.Image;

/** Walks a beat, looks into noises, chases a thief, searches where it lost one, and goes back. */
export class Guard {
  mood: keyof typeof MOODS = 'patrol';
  readonly body: Image;
  readonly eye: Eye;
  private readonly sign: Image;
  private readonly torch: Lamp;
  private readonly walker: Walker;
  private corner = 1;
  private searched = 0;

  constructor(
    scene: Demo,
    private readonly beat: Vec2[],
    private readonly thief: Image,
    lighting: Lighting,
    doors: Image[],
  ) {
    const { sightline } = scene;
    this.body = picture(scene, beat[0].x, beat[0].y, 'guard').setDepth(ACTORS);
    this.body.rotation = Angle.BetweenPoints(beat[0], beat[1]);
    this.sign = picture(scene, 0, 0, '?').setDepth(ACTORS).setVisible(false);
    const cone = { ...CONE, follow: this.body };
    this.torch = lighting.addLight({ ...cone, intensity: 1.8, falloff: 'linear' });
    this.eye = sightline.createEye(cone).watch(thief);
    this.eye.on('enter', () => this.go('chase', thief));
    this.eye.on('leave', () => this.go('chase', { x: thief.x, y: thief.y }));
    // Doors open for whoever comes near, so they are in nobody's way.
    this.walker = sightline.createWalker(this.body, {
      radius: 14,
      ignore: doors,
      turns: this.body,
      turnSpeed: 6,
    });
    this.go('patrol', beat[this.corner]);
  }

  hear({ x, y }: Vec2): void {
    if (this.eye.seen.has(this.thief)) return;
    this.go(this.mood === 'chase' ? 'chase' : 'investigate', { x, y });
  }

  stop(): void {
    this.walker.destroy();
  }

  update(seconds: number): void {
    const { body, walker, beat } = this;
    if (this.mood === 'search') {
      body.rotation += 2.5 * seconds;
      this.searched += seconds;
      if (this.searched > SEARCH_SECONDS) this.go('patrol', beat[this.corner]);
    } else if (!walker.walking && this.mood === 'patrol') {
      this.corner = (this.corner + 1) % beat.length;
      this.go('patrol', beat[this.corner]);
    } else if (!walker.walking && !this.eye.seen.has(this.thief)) {
      this.go('search', null);
    }
    const { sign } = MOODS[this.mood];
    this.sign.setPosition(body.x, body.y - 28).setVisible(body.visible && sign !== null);
    if (sign) this.sign.setTexture(sign);
  }

  private go(mood: Guard['mood'], target: Vec2 | null): void {
    this.mood = mood;
    this.searched = 0;
    this.torch.color = MOODS[mood].color;
    this.walker.goTo(target).speed = MOODS[mood].speed;
  }
}
