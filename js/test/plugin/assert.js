// The few calls of Node's `assert` that the cases use, for the browser.
function ok(value, message = `${value} is not truthy`) {
  if (!value) throw new Error(message);
}

function equal(actual, expected, message) {
  ok(Object.is(actual, expected), message ?? `${String(actual)} is not ${String(expected)}`);
}

/** Of arrays, whose items are compared by identity. */
function deepEqual(actual, expected) {
  const same = actual.length === expected.length && actual.every((it, i) => it === expected[i]);
  ok(same, `[${actual.map(String)}] is not [${expected.map(String)}]`);
}

function throws(call, expected) {
  try {
    call();
  } catch (error) {
    for (const [key, value] of Object.entries(expected)) {
      const fits = value instanceof RegExp ? value.test(error[key]) : error[key] === value;
      ok(fits, `The error's ${key} is ${error[key]}, not ${value}`);
    }
    return;
  }
  ok(false, 'Nothing was thrown');
}

export default { ok, equal, deepEqual, throws };
