// Stands in for node:test and node:assert/strict, so that the package's tests run in a browser.
import basic from '../plugin/assert.js';

/** The tests that have been declared, by name. @type {Map<string, () => unknown>} */
export const tests = new Map();

/** @type {(name: string, body: () => unknown) => void} */
export function test(name, body) {
  basic.ok(!tests.has(name), `Two tests are called "${name}"`);
  tests.set(name, body);
}

/** @type {(actual: any, expected: any, message?: string, path?: string) => void} */
function deepEqual(actual, expected, message, path = 'result') {
  const fault = (text) => `${message ?? ''} ${path} ${text}`;
  if (typeof actual !== 'object' || typeof expected !== 'object' || !actual || !expected) {
    basic.equal(actual, expected, fault(`is ${String(actual)}, not ${String(expected)}`));
    return;
  }
  basic.equal(actual.constructor, expected.constructor, fault('is of another class'));
  const fields = (it) => (Symbol.iterator in it ? [...it] : it);
  const [ours, theirs] = [fields(actual), fields(expected)];
  basic.equal(String(Object.keys(ours).sort()), String(Object.keys(theirs).sort()), fault('keys'));
  for (const key of Object.keys(ours)) deepEqual(ours[key], theirs[key], message, `${path}.${key}`);
}

export default {
  ...basic,
  deepEqual,
  notEqual: (actual, other) => basic.ok(!Object.is(actual, other), `Both are ${String(actual)}`),
};
