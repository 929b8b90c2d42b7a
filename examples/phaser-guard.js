import Phaser from 'phaser';
import { SightlinePlugin } from 'sightline/phaser';

function create() {
  const wall = this.add.rectangle(300, 200, 30, 160, 0x566388);
  const guard = this.add.circle(120, 200, 12, 0xffc857);
  const thief = this.add.circle(420, 200, 10, 0x4cc9f0);
  this.input.on('pointermove', ({ x, y }) => thief.setPosition(x, y));

  this.sightline.add(wall).setDebug();
  this.sightline
    .createEye({ follow: guard, fov: Math.PI / 2, range: 400 })
    .watch(thief)
    .on('enter', () => guard.setFillStyle(0xff4040))
    .on('leave', () => guard.setFillStyle(0xffc857));
}

export default new Phaser.Game({
  plugins: { scene: [{ key: 'sightline', plugin: SightlinePlugin, mapping: 'sightline' }] },
  scene: { create },
});
