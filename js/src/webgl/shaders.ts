// GLSL ES 1.00, which both versions of WebGL take. The formulas are those of src/mask/lighting.c and
// src/light/light_mesh.h, which explain them.

export interface ShaderSource {
  attributes: readonly string[];
  vertex: string;
  fragment: string;
}

/** Four vectors of uniforms describe each light of a batch. */
export const LIGHT_VECTORS = 4;

const LIGHT_VARYINGS = `
varying vec4 vPlace;   // From the light: in the world, and along and across its cone.
varying vec4 vShading; // offset, along, across, weight
varying vec4 vColor;   // red, green, blue, intensity
varying vec4 vFalloff; // linear, quadratic, squared; and the light's height
varying vec4 vLimits;  // 1 / reach, range, half the cone, the width of its fade
`;

/** Adds each light's colour to the first three channels, and its tone to the fourth. */
export const LIGHTS: ShaderSource = {
  attributes: ['place', 'shading', 'slot'],
  vertex: `${LIGHT_VARYINGS}
attribute vec2 place;
attribute vec4 shading;
attribute float slot;
uniform mat2 toClip;
uniform vec4 lights[SLOTS * ${LIGHT_VECTORS}];
void main() {
  int at = int(slot) * ${LIGHT_VECTORS};
  vec4 pose = lights[at]; // Its place in clip space, and its cone's axis.
  vPlace = vec4(place, dot(place, pose.zw), pose.z * place.y - pose.w * place.x);
  vShading = shading;
  vColor = lights[at + 1];
  vFalloff = lights[at + 2];
  vLimits = lights[at + 3];
  gl_Position = vec4(pose.xy + toClip * place, 0.0, 1.0);
}`,
  fragment: `${LIGHT_VARYINGS}
uniform sampler2D normals;
uniform vec2 texel;
float coneFade(float far) {
  vec2 p = vec2(vPlace.z, abs(vPlace.w)), edge = vec2(cos(vLimits.z), sin(vLimits.z));
  float inside = dot(p, edge) < 0.0 ? far : p.x * edge.y - p.y * edge.x;
  float width = min(vLimits.w, far * (edge.x > 0.0 ? edge.y : 1.0) / 2.0);
  return clamp(inside / max(width, 1e-9), 0.0, 1.0);
}
void main() {
  float t = clamp(vShading.x / max(length(vShading.yz), 1e-9), 0.0, 1.0);
  float far = length(vPlace.xy);
  float share = vShading.w * (1.0 - t) * sqrt(1.0 - t) * (1.0 + 0.21 * t) * step(far, vLimits.y);
  if (vLimits.w > 0.0) share *= coneFade(far);
  t = min(far * vLimits.x, 1.0);
  float u = 1.0 - vFalloff.x * t - vFalloff.y * t * t;
  float level = vColor.a * u * (1.0 - vFalloff.z + vFalloff.z * u);
#if NORMALS
  // Lambert's law, offset so that a flat surface is as bright as with no normal map.
  vec3 toLight = normalize(vec3(-vPlace.xy, vFalloff.w));
  vec3 normal = (texture2D(normals, gl_FragCoord.xy * texel).xyz * 255.0 - 128.0) / 127.0;
  level = min(level, 1.0) * (1.0 + dot(normal, toLight) - toLight.z);
#endif
  vec3 color = vColor.rgb * clamp(level, 0.0, 1.0);
  float brightness = max(color.r, max(color.g, color.b));
  gl_FragColor = share * vec4(color, brightness / (1.02 - brightness));
}`,
};

const SCREEN = `
attribute vec2 corner;
uniform mat3 toFog;
varying vec2 vScreen;
varying vec2 vFog;
void main() {
  vScreen = corner * 0.5 + 0.5;
  vFog = (toFog * vec3(corner, 1.0)).xy;
  gl_Position = vec4(corner, 0.0, 1.0);
}`;

// Where polygons meet along an edge with different ends, a pixel may fall in both or neither. Keeping
// each pixel between its neighbours removes those. Edges are then smoothed on their lit side only,
// so that no light passes a thin wall.
const SUMS = `
uniform sampler2D sums;
uniform vec2 texel;
varying vec2 vScreen;
vec4 sumAt(float x, float y) { return texture2D(sums, vScreen + texel * vec2(x, y)); }
vec4 smoothedSum() {
  vec4 left = sumAt(-1.0, 0.0), right = sumAt(1.0, 0.0);
  vec4 up = sumAt(0.0, -1.0), down = sumAt(0.0, 1.0);
  vec4 sum = clamp(sumAt(0.0, 0.0), min(left, right), max(left, right));
  sum = clamp(sum, min(up, down), max(up, down));
  return max(min(sum, (left + right + up + down) / 4.0), 0.0);
}`;

/** What the picture is multiplied by. Its alpha darkens whatever shows through the picture. */
export const LIGHTING: ShaderSource = {
  attributes: ['corner'],
  vertex: SCREEN,
  fragment: `${SUMS}
uniform vec4 ambient; // And the layer's alpha.
void main() {
  vec4 sum = smoothedSum();
  float plain = max(max(sum.r, sum.g), max(sum.b, 1e-6));
  float brightness = HALF_FLOATS == 1 ? min(1.02 * sum.a / (1.0 + sum.a), 1.0) : 1.0;
  vec3 light = sum.rgb * min(brightness / plain, 1.0);
  light = mix(vec3(1.0), ambient.rgb + (1.0 - ambient.rgb) * light, ambient.a);
  gl_FragColor = vec4(light, 1.0 - max(light.r, max(light.g, light.b)));
}`,
};

/** The share of each pixel that is in sight, for other sums to be multiplied by. */
export const VEIL: ShaderSource = {
  attributes: ['corner'],
  vertex: SCREEN,
  fragment: `${SUMS}
void main() { gl_FragColor = vec4(min(smoothedSum().r, 1.0)); }`,
};

export const FILL: ShaderSource = {
  attributes: ['corner'],
  vertex: SCREEN,
  fragment: 'uniform vec4 color; void main() { gl_FragColor = color; }',
};

/** The ramp is that of sl_paint_fog. */
export const FOG: ShaderSource = {
  attributes: ['corner'],
  vertex: SCREEN,
  fragment: `${SUMS}
uniform sampler2D levels;
uniform vec3 color;
uniform vec2 alphas; // Unexplored, and explored.
varying vec2 vFog;
void main() {
  float explored = clamp((texture2D(levels, vFog).a - 0.6) / 0.4, 0.0, 1.0);
  float alpha = mix(alphas.x, alphas.y, explored) * (1.0 - min(smoothedSum().r, 1.0));
  bool covered = vFog == clamp(vFog, 0.0, 1.0);
  gl_FragColor = covered ? vec4(color, 1.0) * alpha : vec4(0.0);
}`,
};

/** Draws the normals of surfaces, turned into the world's axes. */
export const NORMALS: ShaderSource = {
  attributes: ['corner', 'axes'],
  vertex: `
attribute vec4 corner; // In clip space, and in the texture.
attribute vec4 axes;   // The picture's right and up, in the world.
varying vec2 vUv;
varying vec4 vAxes;
void main() {
  vUv = corner.zw;
  vAxes = axes;
  gl_Position = vec4(corner.xy, 0.0, 1.0);
}`,
  fragment: `
uniform sampler2D picture;
uniform sampler2D normalMap;
uniform vec2 has; // 1 for each of those that there is.
varying vec2 vUv;
varying vec4 vAxes;
void main() {
  vec3 own = has.y > 0.0 ? texture2D(normalMap, vUv).xyz * 2.0 - 1.0 : vec3(0.0, 0.0, 1.0);
  vec3 normal = normalize(vec3(vAxes.xy * own.x + vAxes.zw * own.y, own.z + 1e-3));
  float alpha = has.x > 0.0 ? texture2D(picture, vUv).a : 1.0;
  gl_FragColor = vec4((normal * 127.0 + 128.0) / 255.0, 1.0) * alpha;
}`,
};
