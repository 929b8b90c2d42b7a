// Phaser's hit test takes the pointer through the camera's zoom and turn, which an image that is
// fixed to the screen does not have.
import type { Vec2 } from '../../../index.js';
import type { Watch } from '../follow/watch.js';
import type Phaser from '../phaser-types.js';
import { placementOf } from '../read/placement.js';
import { cameraOf, inverseOf, zoomOf } from './screen.js';

type Image = Phaser.GameObjects.Image;

/** Whenever the image is made interactive, has it take the pointer where it is drawn. */
export function hitTestOnScreen(watch: Watch, image: Image): void {
  watch.fields(image, ['input'], () => image.input && correct(image, image.input));
}

function correct(image: Image, input: Phaser.Types.Input.InteractiveObject): void {
  const contains = input.hitAreaCallback;
  let local = { x: 0, y: 0 };
  input.hitAreaCallback = (area, x, y, object): boolean => {
    const at = asDrawn(image, x, y);
    if (!at || !contains(area, at.x, at.y, object)) return false;
    local = at;
    return true;
  };
  // After a hit Phaser writes its own point to these, and passes them to listeners.
  Object.defineProperties(input, {
    localX: { get: () => local.x, set: () => undefined },
    localY: { get: () => local.y, set: () => undefined },
  });
}

/** From the point of the image that Phaser tests to the one under the pointer. */
function asDrawn(image: Image, x: number, y: number): Vec2 | null {
  const picture = placementOf(image).enter(-image.displayOriginX, -image.displayOriginY);
  const [u, v] = zoomOf(cameraOf(image)).apply(picture.apply([x, y]));
  const m = inverseOf(picture);
  return m && { x: m.a * u + m.c * v + m.e, y: m.b * u + m.d * v + m.f };
}
