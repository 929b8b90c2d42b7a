// Fixes an image to the screen. A scroll factor of 0 is not enough: a camera still zooms and turns it.
import type Phaser from '../phaser-types.js';
import { inverse, type Matrix } from '../../../webgl/viewport.js';
import { limitCameras } from '../cameras.js';
import { Placement, pictureOf } from '../read/placement.js';

type Camera = Phaser.Cameras.Scene2D.Camera;
type Image = Phaser.GameObjects.Image;
type TransformMatrix = Phaser.GameObjects.Components.TransformMatrix;
type Render = (...parameters: unknown[]) => void;

/** The one camera that shows it: the main one, or else the first that does not ignore it. */
export function cameraOf(image: Image): Camera {
  const { cameras, main } = image.scene.sys.cameras;
  return [main, ...cameras].find(({ id }) => !(image.cameraFilter & id)) ?? main;
}

/** From the screen's pixels to the image's. Null if it is scaled to nothing. */
export function fromScreen(image: Image): Matrix | null {
  const camera = cameraOf(image);
  const picture = pictureOf(image);
  return inverseOf(picture.moveTo(camera.x + picture.x, camera.y + picture.y));
}

/** Draws it as the child of a parent that undoes the camera, which leaves its own fields to the game. */
export function fixToScreen(image: Image): Image {
  const methods = image as unknown as Record<string, Render>;
  const parent = image.getLocalTransformMatrix();
  // Phaser 4 draws in steps, and the later ones are handed what the first was.
  const inWebGL = 'renderWebGLStep' in image ? 'renderWebGLStep' : 'renderWebGL';
  for (const name of [inWebGL, 'renderCanvas']) {
    const render = methods[name];
    methods[name] = (renderer, self, target, outer, step, ...rest): void => {
      const matrix = step ? outer : undoing(cameraOf(image), outer as TransformMatrix, parent);
      render.call(image, renderer, self, target, matrix, step, ...rest);
    };
  }
  return limitCameras(image.setScrollFactor(0), (camera) => camera === cameraOf(image));
}

/** `outer`, the matrix of the image's container if it has one, without the camera's zoom and turn. */
function undoing(
  camera: Camera,
  outer: TransformMatrix | undefined,
  out: TransformMatrix,
): TransformMatrix | undefined {
  const { rotation, zoomX, zoomY } = camera as Camera & { rotation: number };
  if (rotation === 0 && zoomX === 1 && zoomY === 1) return outer;
  const m = inverseOf(zoomOf(camera));
  if (!m) return outer;
  out.setTransform(m.a, m.b, m.c, m.d, m.e, m.f);
  return outer ? out.multiply(outer) : out;
}

/** What a camera does to something that does not scroll. */
export function zoomOf(camera: Camera): Placement {
  const { rotation, zoomX, zoomY } = camera as Camera & { rotation: number };
  const [x, y] = [camera.width * camera.originX, camera.height * camera.originY];
  return new Placement().enter(x, y, rotation, zoomX, zoomY).enter(-x, -y);
}

export function inverseOf({ a, b, c, d, x, y }: Placement): Matrix | null {
  return inverse({ a, b, c, d, e: x, f: y });
}
