// Reach the green square unseen. Arrow keys move, and Space works the door.
import Phaser from 'phaser';
import { SightlinePlugin } from 'sightline/phaser';

const PLAN = [
  '############',
  '#..#.......#',
  '#..........#',
  '#..#...#...#',
  '####.......#',
  '#..........#',
  '############',
];

function create() {
  this.make.graphics().fillStyle(0x2b3a67).fillRect(0, 0, 64, 64).generateTexture('wall', 64, 64);
  const data = PLAN.map((row) => [...row].map((cell) => (cell === '#' ? 0 : -1)));
  const map = this.make.tilemap({ data, tileWidth: 64, tileHeight: 64 });
  const walls = map.createLayer(0, map.addTilesetImage('wall'));
  const door = this.add.rectangle(224, 128, 8, 64, 0xc98a4b).setOrigin(0.5, 0);
  this.sightline.add(walls, { tiles: 'all' }).add(door);
  this.input.keyboard.on('keydown-SPACE', () => door.setAngle(door.angle ? 0 : -90));

  this.goal = this.add.rectangle(672, 352, 64, 64, 0x57d98a).setDepth(2000);
  this.thief = this.add.circle(96, 160, 12, 0x4cc9f0).setDepth(2000);
  this.mover = this.sightline.createMover(this.thief);
  this.keys = this.input.keyboard.createCursorKeys();
  this.news = this.add.text(16, 20, 'Sneak', { fontSize: 24 }).setDepth(2001);
  this.startAgain = (news) => {
    this.news.setText(news);
    this.thief.setPosition(96, 160);
    door.setAngle(0);
  };

  const guard = this.add.circle(660, 100, 12, 0xffc857).setAngle(180);
  this.tweens.add({ targets: guard, x: 560, duration: 2000, yoyo: true, repeat: -1 });
  this.sightline
    .createEye({ follow: guard, fov: 0.9, range: 260 })
    .showCone()
    .watch(this.thief)
    .on('enter', () => this.startAgain('Caught'));

  const eye = this.sightline.createEye({ follow: this.thief });
  this.sightline.createFog({ bounds: { x: 0, y: 0, width: 768, height: 448 }, eyes: [eye] });
  this.sightline.hideUnseen(guard, eye);
}

function update(time, delta) {
  const { keys, thief, goal } = this;
  const dx = (keys.right.isDown - keys.left.isDown) * delta * 0.2;
  const dy = (keys.down.isDown - keys.up.isDown) * delta * 0.2;
  this.mover.move(dx, dy);
  if (goal.getBounds().contains(thief.x, thief.y)) this.startAgain('Escaped');
}

export default new Phaser.Game({
  width: 768,
  height: 448,
  backgroundColor: 0x8890a8,
  plugins: { scene: [{ key: 'sightline', plugin: SightlinePlugin, mapping: 'sightline' }] },
  scene: { create, update },
});
