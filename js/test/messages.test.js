// An error names the call that the user made, and the field at fault.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FogMap, LightMesh, Mask, Scene, Shape, View, drawLights, lightAt } from 'sightline';

const scene = new Scene();
const crate = scene.addRectangle(0, 0, 4, 4);
const grid = scene.addTiles({ columns: 2, rows: 2, cellWidth: 1 });
const dot = Shape.point(9, 9);
const clip = { x: 0, y: 0, width: 5, height: -5 };
const lamp = { x: 9, y: 9 };
const mesh = new LightMesh();
const fog = new FogMap({ x: 0, y: 0, width: 4, height: 4 });
const image = { width: 1, height: 1, data: new Uint8ClampedArray(4) };

// prettier-ignore
const MESSAGES = [
  [() => Shape.circle(0, 0, -2), 'Shape.circle: radius must not be negative, but is -2'],
  [() => Shape.segment(0, 0, 1), 'Shape.segment: y2 must be a finite number, but is undefined'],
  [() => Shape.rectangle(-1, -1, 2, -3), 'Shape.rectangle: height must not be negative'],
  [() => Shape.rectangle(9e14, 0, 9e14, 1), 'Shape.rectangle: the shape would reach beyond'],
  [() => Shape.ellipse(0, 0, 1, 1, 0, 0), 'Shape.ellipse: tolerance must be above 0'],
  [() => Shape.capsule(0, 0, 2e15, 0, 1), 'Shape.capsule: x2 must be from -1e15 to 1e15'],
  [() => Shape.polygon([{ x: 0, y: 0 }, { x: 1 }]), 'Shape.polygon: points[1].y must'],
  [() => Shape.chain(Float64Array.of(0, 0, NaN, 1)), 'Shape.chain: points[2] must'],
  [() => Shape.polygonRings([[0, 0], [[1, 1], [2, 'a']]]), 'Shape.polygonRings: rings[1][1][1] must'],
  [() => Shape.polygonRings([[0, 0], [1]]), 'Shape.polygonRings: rings[1] must hold x, y pairs'],
  [() => dot.posed(0, 0, Infinity), 'Shape.posed: angle must'],
  [() => dot.cast(0, NaN, 1, 0), 'Shape.cast: y must'],
  [() => dot.covers([1, 2]), 'Shape.covers: inner must be a Shape'],
  [() => dot.sweep(1, NaN, dot), 'Shape.sweep: dy must'],
  [() => scene.addCircle(0, NaN, 1), 'Scene.addCircle: y must'],
  [() => scene.addCircle(0, 0, 1, { oneWay: true }), 'Scene.addCircle: room needs'],
  [() => scene.add(null), 'Scene.add: shape must be a Shape'],
  [() => scene.addTiles({ columns: 1.5, rows: 2, cellWidth: 1 }), 'Scene.addTiles: columns must'],
  [() => scene.addTiles({ columns: 1, rows: 0, cellWidth: 1 }), 'Scene.addTiles: rows must'],
  [() => scene.addTiles({ columns: 1, rows: 1, cellWidth: -1 }), 'Scene.addTiles: cellWidth must'],
  [() => scene.setPose(crate, 0, 2e15), 'Scene.setPose: y must'],
  [() => scene.setCell(grid, 2, 0, true), `Scene.setCell: id ${grid} is no grid that has column 2`],
  [() => scene.remove(77), 'Scene.remove: id must name an obstacle in the scene, but is 77'],
  [() => scene.cast(-1, -1, -1, 0, { range: -1 }), 'Scene.cast: range must not be negative'],
  [() => scene.cast(0, 0, 1, 0, 300), 'Scene.cast: options must be an object'],
  [() => scene.bounce(0, 0, 1, 0, { limit: 0.5 }), 'Scene.bounce: limit must be a whole number'],
  [() => scene.sees(0, 0, Infinity, 0), 'Scene.sees: x2 must'],
  [() => scene.castBatch([9, 9, 1, 0, 9, 9, 0, 0]), 'Scene.castBatch: the direction at rays[6]'],
  [() => scene.seesBatch([9, 9, NaN, 0]), 'Scene.seesBatch: pairs[2] must'],
  [() => scene.visibility(9, 9, { fov: -1 }), 'Scene.visibility: fov must not be negative'],
  [() => scene.visibility(9, 9, { clip }), 'Scene.visibility: clip.height must not be negative'],
  [() => scene.castFan(9, 9, -1), 'Scene.castFan: count must'],
  [() => scene.castFan(9, 9, 4, { spacing: 'screen' }), "Scene.castFan: spacing 'screen' needs"],
  [() => scene.nearestObstacle(dot, { range: NaN }), 'Scene.nearestObstacle: range must'],
  [() => lightAt([mesh], 0, 0), "lightAt: each light's mesh must be a LightMesh"],
  [() => lightAt([{ mesh, color: 'red' }], 0, 0), "lightAt: color must be a number 0xRRGGBB, but is 'red'"],
  [() => drawLights(image, [], { ambient: 0.2 }), 'drawLights: ambient must be a number 0xRRGGBB'],
  [() => new Mask(1, 1).paintMesh({ mesh }), 'Mask.paintMesh: mesh must be a LightMesh'],
  [() => new Mask(1, 1).draw(image, -1), 'Mask.draw: color must'],
  [() => fog.draw(image, [{ mesh }]), 'FogMap.draw: each of sights must be a LightMesh'],
  [() => mesh.update({}, lamp), 'LightMesh.update: scene must be a Sightline Scene, but is an object'],
  [() => mesh.update(scene), 'LightMesh.update: light must be an object with x and y, but is undefined'],
  [() => new Mask(1, 1).paintLight(lamp, scene), 'Mask.paintLight: scene must be a Sightline Scene'],
  [() => new Mask(1, 1).paintLight(scene, null), 'Mask.paintLight: light must be an object'],
  [() => new Mask(1, 1).paintRegion(scene), 'Mask.paintRegion: region must be a Region'],
  [() => fog.reveal(null, lamp), 'FogMap.reveal: scene must be a Sightline Scene, but is null'],
  [() => fog.reveal(scene), 'FogMap.reveal: eye must be an object'],
  [() => new FogMap(), 'Fog: bounds must be an object with x, y, width and height, but is undefined'],
  [() => new FogMap(null, 2), 'Fog: bounds must be an object'],
  [() => new FogMap(scene), 'Fog: bounds.x must be a finite number'],
  [() => fog.draw(image, mesh), 'FogMap.draw: sights must be an array'],
  [() => lightAt({ mesh }, 0, 0), 'lightAt: lights must be an array'],
  [() => drawLights({ width: 1, height: 1 }, []), 'drawLights: image must be an object with'],
  [() => new View().setLight(0, {}, lamp), 'View.setLight: scene must be a Sightline Scene'],
  [() => scene.sees({ x: 1, y: 2, name: 'hero' }, 0, 1, 1), 'Scene.sees: x1 must be a finite number, but is an object'],
  [() => fog.draw(image, [], { color: NaN }), 'Fog: color must'],
];

for (const [call, start] of MESSAGES) {
  test(start, () => {
    assert.throws(call, ({ name, message }) => {
      assert.deepEqual([name, message.slice(0, start.length)], ['SightlineError', start]);
      return true;
    });
  });
}
