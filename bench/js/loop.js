let made = 0;

/**
 * A pass that evaluates `expression` for each i below `count`, with the names in `scope`. Each has
 * a loop of its own, as in a game: a shared one would keep the JIT from inlining the call.
 * @param {number} count
 * @param {string} expression
 * @param {Record<string, unknown>} scope
 * @returns {() => number}
 */
export function loop(count, expression, scope) {
  const source = `return function pass${made++}() {
    let found = 0;
    for (let i = 0; i < ${count}; i++) if (${expression}) found++;
    return found;
  }`;
  return new Function(...Object.keys(scope), source)(...Object.values(scope));
}
