/**
 * What a level holds, but for the paths of its pictures, as text that can be compared.
 * @param {import('sightline/levels').Level} level
 * @returns {string}
 */
export function summaryOf({ format, obstacles, objects, markers, layers, place }) {
  return JSON.stringify({ format, obstacles, objects, markers, layers, place }, (key, value) => {
    if (['texture', 'sprite'].includes(key)) return value.split('/').at(-1);
    if (key === 'shape' && value) return [value.kind, value.points, value.ringEnds, value.radius];
    return ArrayBuffer.isView(value) ? [...value] : value;
  });
}
