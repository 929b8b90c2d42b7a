/** The stealth level in Sightline. A frame reads every region's points, as drawing them would. */
export function stealthGame({ Region, Scene }, level) {
  const { side, cell, solid, pillars, door, eyes, range, fov } = level;
  const scene = new Scene();
  const grid = scene.addTiles({ columns: side, rows: side, cellWidth: cell, solid });
  for (const { x, y, radius } of pillars) scene.addCircle(x, y, radius);
  const slab = scene.addRectangle(door.x, door.y, door.width, door.height, { moving: true });
  scene.optimize();
  const views = Array.from({ length: 21 }, (_, guard) => ({
    options: guard ? { range, fov, angle: guard } : {},
    region: new Region(),
  }));

  function frame(number) {
    scene.setPose(slab, 0, number % 64);
    let points = 0;
    for (let i = 0; i < views.length; i++) {
      const { x, y } = eyes[21 * number + i];
      points += scene.visibility(x, y, views[i].options, views[i].region).points.length;
    }
    return points;
  }
  return { scene, grid, frame };
}
