/** Seeded numbers in [0, 1), from a 32-bit Weyl sequence and an integer hash. */
export function seeded(seed) {
  return () => {
    seed = (seed + 0x9e3779b9) | 0;
    let bits = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** The corners of a star-shaped polygon, between half of `radius` and all of it from (x, y). */
export function star(random, x, y, radius, corners) {
  return Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * (i + 0.8 * random())) / corners;
    const reach = radius * (0.5 + 0.5 * random());
    return { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) };
  });
}
