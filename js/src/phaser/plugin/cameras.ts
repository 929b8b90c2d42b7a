// Tells the cameras that show the world from those that show an interface over it.
import type Phaser from './phaser-types.js';

type Camera = Phaser.Cameras.Scene2D.Camera;
type GameObject = Phaser.GameObjects.GameObject;

/** The plugin's own drawings. A game's cameras were never told to ignore those, so they prove nothing. */
const drawings = new WeakSet<GameObject>();

/** Shows one of the plugin's drawings only to the cameras that pass the test. */
export function limitCameras<T extends GameObject>(
  drawing: T,
  shows = (camera: Camera): boolean => !isForInterface(camera),
): T {
  const willRender = drawing.willRender.bind(drawing);
  drawing.willRender = (camera: Camera): boolean => willRender(camera) && shows(camera);
  drawings.add(drawing);
  return drawing;
}

/** Whether it is the main camera, shares an object with that, or ignores nothing. */
export function showsWorld(camera: Camera): boolean {
  const { cameras, displayList } = camera.scene.sys;
  if (camera === cameras.main) return true;
  let ignoresSome = false;
  for (const object of displayList.list) {
    if (object.type === 'Extern' || drawings.has(object)) continue;
    if (!(object.cameraFilter & (camera.id | cameras.main.id))) return true;
    if (object.cameraFilter & camera.id) ignoresSome = true;
  }
  return !ignoresSome;
}

/** A map may have objects of its own too, but it scrolls or zooms out, and must keep its fog. */
function isForInterface(camera: Camera): boolean {
  return camera.scrollX === 0 && camera.scrollY === 0 && camera.zoom >= 1 && !showsWorld(camera);
}
