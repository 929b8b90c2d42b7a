// Counts what the light and fog renderers ask of a WebGL context, by listening to its calls.

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{calls: number, bytes: number, screens: number}} Work */

/** As js/src/webgl/shaders.ts lays them out. */
const [VERTEX_FLOATS, LIGHT_FLOATS] = [7, 16];

/** @type {(polygon: Point[], axis: number, sign: number) => Point[]} */
function clipToSide(polygon, axis, sign) {
  return polygon.flatMap((b, i) => {
    const a = polygon.at(i - 1);
    const [from, to] = [1 - sign * a[axis], 1 - sign * b[axis]];
    const crossing = a.map((it, k) => it + ((b[k] - it) * from) / (from - to));
    return [...(from * to < 0 ? [crossing] : []), ...(to >= 0 ? [b] : [])];
  });
}

/**
 * The share of the screen that a triangle in clip space covers.
 * @type {(triangle: Point[]) => number}
 */
function shareOfScreen(triangle) {
  let shown = triangle;
  for (const axis of [0, 1]) for (const sign of [1, -1]) shown = clipToSide(shown, axis, sign);
  const crosses = shown.map(([x, y], i) => shown.at(i - 1)[0] * y - shown.at(i - 1)[1] * x);
  return Math.abs(crosses.reduce((sum, it) => sum + it, 0)) / 8;
}

/** @type {(vertices: Float32Array, indices: number[], lights: number[], m: number[]) => number} */
function screensCovered(vertices, indices, lights, m) {
  const corners = indices.map((index) => {
    const [x, y, , , , , slot] = vertices.subarray(VERTEX_FLOATS * index);
    const at = LIGHT_FLOATS * slot;
    return [lights[at] + m[0] * x + m[2] * y, lights[at + 1] + m[1] * x + m[3] * y];
  });
  let sum = 0;
  for (let i = 0; i < corners.length; i += 3) sum += shareOfScreen(corners.slice(i, i + 3));
  return sum;
}

/**
 * Adds to `work` until the function that it returns is called. `screens` is how many times over
 * the triangles cover the viewport. Start before anything is uploaded.
 * @type {(gl: WebGLRenderingContext, work: Work) => () => void}
 */
export function countGpuWork(gl, work) {
  const batches = new Map();
  let vertices, lights, toClip;
  const listeners = {
    bufferData(target, data) {
      work.bytes += data.byteLength;
      const copy = data.slice().buffer;
      if (target === gl.ARRAY_BUFFER) vertices = new Float32Array(copy);
      else batches.set(gl.getParameter(gl.ELEMENT_ARRAY_BUFFER_BINDING), [vertices, copy]);
    },
    texSubImage2D: (...words) => (work.bytes += words.at(-1).byteLength),
    uniform4fv: (_, numbers) => (work.bytes += (lights = numbers).byteLength),
    uniformMatrix2fv: (_, __, numbers) => (toClip = numbers),
    drawArrays() {
      work.calls++;
      work.screens++;
    },
    drawElements(_, count, type) {
      const [corners, bytes] = batches.get(gl.getParameter(gl.ELEMENT_ARRAY_BUFFER_BINDING));
      const indices = new (type === gl.UNSIGNED_SHORT ? Uint16Array : Uint32Array)(bytes, 0, count);
      work.calls++;
      work.screens += screensCovered(corners, [...indices], lights, toClip);
    },
  };
  for (const [name, listen] of Object.entries(listeners)) {
    const call = gl[name].bind(gl);
    gl[name] = (...words) => (listen(...words), call(...words));
  }
  return () => Object.keys(listeners).forEach((name) => delete gl[name]);
}
