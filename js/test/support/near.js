import assert from 'node:assert/strict';

/** Every field of `expected`, at any depth, is in `actual`, with numbers within `tolerance`. */
export function near(actual, expected, tolerance = 1e-9, path = 'result') {
  if (typeof expected === 'number' && Math.abs(actual - expected) <= tolerance) return;
  if (typeof expected !== 'object' || !expected || !actual) {
    assert.equal(actual, expected, `${path} is ${JSON.stringify(actual)}, not ${expected}`);
    return;
  }
  if (Array.isArray(expected)) near(actual.length, expected.length, 0, `${path}.length`);
  for (const key of Object.keys(expected)) {
    near(actual[key], expected[key], tolerance, `${path}.${key}`);
  }
}

/** The call throws a SightlineError with this code. */
export function refuses(call, code) {
  assert.throws(call, { name: 'SightlineError', code });
}

export function areaOf(points) {
  const twice = points.reduce((sum, a, i) => {
    const b = points[(i + 1) % points.length];
    return sum + a.x * b.y - a.y * b.x;
  }, 0);
  return Math.abs(twice) / 2;
}

/** Points from x, y pairs. */
export function xy(...numbers) {
  return numbers.flatMap((x, i) => (i % 2 ? [] : [{ x, y: numbers[i + 1] }]));
}
