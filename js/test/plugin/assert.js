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

/** `expected` is the error's fields, a pattern for its text, or a function that approves it. */
function throws(call, expected) {
  try {
    call();
  } catch (error) {
    if (expected instanceof RegExp) ok(expected.test(error), `"${error}" is not ${expected}`);
    if (typeof expected === 'function') equal(expected(error), true, `"${error}" is refused`);
    for (const [key, value] of Object.entries(expected)) {
      const fits = value instanceof RegExp ? value.test(error[key]) : error[key] === value;
      ok(fits, `The error's ${key} is ${error[key]}, not ${value}`);
    }
    return;
  }
  ok(false, 'Nothing was thrown');
}

export default { ok, equal, deepEqual, throws };
