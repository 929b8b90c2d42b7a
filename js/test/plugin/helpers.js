/** A layer of 32-pixel tiles from rows of text: '#' is tile 1, which collides, and a digit itself. */
export function tileLayer(scene, rows, x = 0, y = 0) {
  const index = (letter) => ({ '#': 1, '.': 0, ' ': -1 })[letter] ?? Number(letter);
  const data = rows.map((row) => [...row].map(index));
  const map = scene.make.tilemap({ data, tileWidth: 32, tileHeight: 32 });
  return map.createLayer(0, map.addTilesetImage('tiles'), x, y).setCollision(1);
}

/** The first `javascript` block on a page of the manual. */
export function exampleIn(page) {
  const request = new XMLHttpRequest();
  request.open('GET', `/docs/${page}`, false);
  request.send();
  return /^```javascript$(.*?)^```/ms.exec(request.responseText)[1];
}

/** How far a ray to the right from (x, y) gets: the hit's x, or null. */
export function reach(sight, y, x = -1000, options = undefined) {
  return sight.cast(x, y, 1, 0, options)?.x ?? null;
}
