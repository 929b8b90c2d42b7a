// Each pattern gives a colour and a relief for a point of the unit square, with y down. The relief
// is then lit from the top left.
#include "view/patterns.h"

#include "view/noise.h"

enum { TALLEST_PATTERN_BITS = 8 };

typedef struct pigment {
  double r, g, b, a;
  double relief;
} pigment;

static pigment pigment_of(uint32_t hex) {
  return (pigment){hex >> 16, hex >> 8 & 255, hex & 255, 1, 0};
}

static pigment pigment_mix(pigment a, pigment b, double share) {
  return (pigment){sl_mix(a.r, b.r, share), sl_mix(a.g, b.g, share), sl_mix(a.b, b.b, share),
                   sl_mix(a.a, b.a, share), sl_mix(a.relief, b.relief, share)};
}

static pigment pigment_between(uint32_t a, uint32_t b, double share) {
  return pigment_mix(pigment_of(a), pigment_of(b), share);
}

static pigment pigment_shaded(pigment p, double brightness, double relief) {
  return (pigment){p.r * brightness, p.g * brightness, p.b * brightness, p.a, relief};
}

// One block of a wall that is laid in courses.
typedef struct laid_block {
  double chance; // Its own.
  sl_vec2 inset; // From its nearest upright joint and its nearest level one.
  double margin; // The lesser of those.
} laid_block;

static laid_block block_at(sl_vec2 at, uint32_t across, uint32_t down, double stagger) {
  uint32_t row = (uint32_t)(at.y * down);
  double x = at.x * across + row * stagger;
  uint32_t column = (uint32_t)x;
  sl_vec2 inset = {(0.5 - fabs(x - column - 0.5)) / across,
                   (0.5 - fabs(at.y * down - row - 0.5)) / down};
  return (laid_block){sl_chance(column % across, row, across), inset, sl_min(inset.x, inset.y)};
}

// The height of a dome that is 1 at `center`.
static double dome_at(sl_vec2 at, sl_vec2 center, double radius) {
  sl_vec2 offset = sl_sub(at, center);
  return sl_max(1 - sl_dot(offset, offset) / (radius * radius), 0);
}

// ---- Surfaces ----

static pigment plain_pattern(sl_vec2 at) {
  (void)at;
  return pigment_of(0xffffff);
}

static pigment brick_pattern(sl_vec2 at) {
  laid_block block = block_at(at, 5, 14, 0.5);
  double grit = sl_rough_noise(at, 32, 3, 1);
  double stain = sl_rough_noise(at, 4, 2, 5);
  double face = sl_ease(0.002, 0.008, block.margin + 0.003 * grit);
  pigment clay = pigment_between(0x9a4a36, 0xcc7d56, block.chance);
  clay = pigment_shaded(clay, 1 + 0.15 * grit + 0.16 * stain, 0.5 + 0.16 * grit);
  return pigment_mix(pigment_shaded(pigment_of(0xa89c8c), 1 + 0.2 * grit, 0), clay, face);
}

static pigment stone_pattern(sl_vec2 at) {
  laid_block block = block_at(at, 3, 6, 0.5);
  double rough = sl_rough_noise(at, 8, 5, 11);
  double margin = block.margin + 0.007 * rough;
  pigment rock = pigment_between(0x92969a, 0xc0b8a6, block.chance);
  rock = pigment_shaded(rock, 1 + 0.17 * rough, 0.8 * sl_ease(0, 0.022, margin) + 0.7 * rough);
  return pigment_mix(pigment_of(0x5c5852), rock, sl_ease(0.001, 0.008, margin));
}

static pigment wood_pattern(sl_vec2 at) {
  laid_block plank = block_at((sl_vec2){at.y, at.x}, 1, 8, 0.375);
  sl_vec2 along = {at.x + 1 + 0.012 * sl_noise(at, 8, 4, 21), at.y + plank.chance};
  double grain = 0.6 * sl_noise(along, 128, 4, 22) + 0.4 * sl_noise(along, 32, 2, 23);
  pigment wood = pigment_between(0x9a6538, 0xc48f56, plank.chance);
  double nail = dome_at(plank.inset, (sl_vec2){0.03, 0.035}, 0.008);
  wood = pigment_shaded(wood, (1 + 0.2 * grain) * (1 - 0.6 * nail), 0.35);
  return pigment_mix(pigment_of(0x3c2614), wood, sl_ease(0, 0.005, plank.margin));
}

static pigment metal_pattern(sl_vec2 at) {
  laid_block plate = block_at(at, 2, 2, 0);
  double brushed = sl_noise(at, 4, 256, 31);
  double wear = sl_rough_noise(at, 4, 5, 32);
  double rivet = dome_at(plate.inset, (sl_vec2){0.04, 0.04}, 0.015) +
                 dome_at(plate.inset, (sl_vec2){0.25, 0.04}, 0.015) +
                 dome_at(plate.inset, (sl_vec2){0.04, 0.25}, 0.015);
  pigment steel = pigment_between(0x8894a2, 0xa2adb8, plate.chance);
  steel = pigment_mix(steel, pigment_of(0x8a6a50), 0.5 * sl_ease(0.1, 0.7, wear - plate.margin));
  double relief = 1 + rivet - 0.4 * sl_ease(0.075, 0.088, plate.margin);
  steel = pigment_shaded(steel, 1 + 0.04 * brushed + 0.08 * wear, relief);
  return pigment_mix(pigment_of(0x30363e), steel, sl_ease(0, 0.008, plate.margin));
}

static pigment grate_pattern(sl_vec2 at) {
  sl_vec2 inset = block_at(at, 8, 4, 0).inset;
  double bar = sl_max(1 - inset.x / 0.016, 1 - inset.y / 0.018);
  double rust = sl_rough_noise(at, 16, 3, 41);
  pigment iron = pigment_between(0x69727c, 0x80583c, sl_ease(0, 0.6, rust));
  iron = pigment_shaded(iron, 0.75 + 0.5 * bar, 1.5 * sqrt(sl_max(bar, 0)));
  iron.a = bar > 0;
  return iron;
}

static pigment plaster_pattern(sl_vec2 at) {
  double trowel = sl_rough_noise(at, 16, 4, 51);
  return pigment_shaded(pigment_of(0xeeebe6), 1 + 0.06 * sl_rough_noise(at, 4, 3, 55),
                        0.25 * trowel);
}

static pigment tiles_pattern(sl_vec2 at) {
  laid_block tile = block_at(at, 4, 4, 0);
  double cloud = sl_rough_noise(at, 8, 5, 61);
  bool dark = ((uint32_t)(at.x * 4) + (uint32_t)(at.y * 4)) & 1;
  pigment slab = pigment_between(0x8d8a84, 0xbdb5a5, 0.4 * tile.chance + (dark ? 0 : 0.6));
  slab = pigment_shaded(slab, 1 + 0.13 * cloud, 0.2 + 0.15 * cloud);
  return pigment_mix(pigment_of(0x5a5650), slab, sl_ease(0, 0.008, tile.margin));
}

static pigment panels_pattern(sl_vec2 at) {
  laid_block panel = block_at(at, 2, 2, 0);
  double mottle = sl_rough_noise(at, 16, 4, 71);
  double grain =
      panel.inset.x < panel.inset.y ? sl_noise(at, 128, 8, 75) : sl_noise(at, 8, 128, 75);
  double sunk = sl_ease(0.03, 0.036, panel.margin);
  pigment beam = pigment_shaded(pigment_of(0x6e5c4a), 1 + 0.1 * mottle + 0.12 * grain, 0.6);
  double brightness = 0.8 + 0.2 * sl_ease(0.03, 0.12, panel.margin) + 0.07 * mottle;
  return pigment_mix(beam, pigment_shaded(pigment_of(0xaaa498), brightness, 0.2 * mottle), sunk);
}

static pigment grass_pattern(sl_vec2 at) {
  double blades = sl_rough_noise(at, 64, 3, 81);
  pigment turf = pigment_between(0x4c7a34, 0x86a04a, 0.5 + 0.6 * sl_rough_noise(at, 4, 4, 85));
  return pigment_shaded(turf, 1 + 0.25 * blades, 0.25 * blades);
}

static pigment sky_pattern(sl_vec2 at) {
  double up = 1 - at.y;
  pigment air = pigment_between(SL_HORIZON_COLOR, 0x4a82cc, up * (2 - up) * sl_ease(-0.1, 0.2, up));
  // Clouds flatten towards the horizon, and keep clear of both edges.
  double cloud = sl_rough_noise((sl_vec2){at.x, 1.6 * up / (up + 1)}, 16, 5, 91);
  double cover = sl_ease(0.02, 0.45, cloud) * sl_ease(0.01, 0.2, up) * sl_ease(1, 0.7, up);
  return pigment_mix(air, pigment_between(0xffffff, 0xd4dae6, sl_ease(0.3, 0.8, cloud)), cover);
}

// ---- Sprites ----

// Lights `p` as an upright round prism of this half width, and cuts it to that outline.
static pigment turned_prism(pigment p, sl_vec2 at, double half_width) {
  double across = sl_clamp((at.x - 0.5) / half_width, -1, 1);
  p = pigment_shaded(p, 0.4 + 0.65 * sqrt(1 - across * across) - 0.2 * across, p.relief);
  p.a = sl_ease(0.004, -0.004, fabs(at.x - 0.5) - half_width);
  return p;
}

static pigment barrel_pattern(sl_vec2 at) {
  double middle = fabs(at.y - 0.5);
  double half_width = 0.39 - 0.32 * middle * middle;
  double across = sl_clamp((at.x - 0.5) / half_width, -1, 1);
  double round = 0.5 + across * (0.32 + 0.17 * across * across);
  pigment prism = wood_pattern((sl_vec2){round, 0.1 + 0.02 * at.y});
  double hoop = sl_ease(0.036, 0.028, fabs(fabs(middle - 0.3) - 0.14));
  prism = pigment_mix(prism, pigment_shaded(pigment_of(0x626a72), 1, 1), hoop);
  return turned_prism(prism, at, half_width);
}

static pigment plant_pattern(sl_vec2 at) {
  if (at.y > 0.74) {
    bool rim = at.y < 0.79;
    pigment clay = pigment_shaded(pigment_of(0xc06c42), 1, rim);
    return turned_prism(clay, at, rim ? 0.17 : 0.35 - 0.25 * at.y);
  }
  double leaves = sl_rough_noise(at, 16, 3, 101);
  double crown = dome_at(at, (sl_vec2){0.5, 0.34}, 0.33);
  if (crown * (1 + 2 * leaves) < 0.22) {
    pigment trunk = turned_prism(pigment_of(0x6c4a2c), at, 0.022);
    trunk.a *= at.y > 0.5;
    return trunk;
  }
  pigment leaf = pigment_between(0x2c6428, 0x84b844, sl_ease(-0.5, 0.6, leaves));
  return pigment_shaded(leaf, 1.35 - 0.5 * at.x - 0.6 * at.y, 1.5 * leaves);
}

static pigment lamp_pattern(sl_vec2 at) {
  const sl_vec2 center = {0.5, 0.5};
  double globe = dome_at(at, center, 0.17);
  double halo = dome_at(at, center, 0.5);
  pigment glow = pigment_between(0xffe6b4, 0xffffff, sl_ease(0, 0.5, globe));
  glow.a = sl_max(sl_ease(0, 0.2, globe), 0.6 * halo * halo * halo * halo);
  return glow;
}

// ---- The list ----

static const struct built_in_pattern {
  const char *name;
  pigment (*at)(sl_vec2);
  uint32_t width_bits, height_bits;
} built_in_patterns[SL_BUILT_IN_TEXTURES] = {
    [SL_TEXTURE_PLAIN] = {"plain", plain_pattern, 0, 0},
    [SL_TEXTURE_BRICK] = {"brick", brick_pattern, 8, 8},
    [SL_TEXTURE_STONE] = {"stone", stone_pattern, 8, 8},
    [SL_TEXTURE_WOOD] = {"wood", wood_pattern, 8, 8},
    [SL_TEXTURE_METAL] = {"metal", metal_pattern, 8, 8},
    [SL_TEXTURE_GRATE] = {"grate", grate_pattern, 8, 8},
    [SL_TEXTURE_PLASTER] = {"plaster", plaster_pattern, 8, 8},
    [SL_TEXTURE_TILES] = {"tiles", tiles_pattern, 8, 8},
    [SL_TEXTURE_PANELS] = {"panels", panels_pattern, 8, 8},
    [SL_TEXTURE_GRASS] = {"grass", grass_pattern, 8, 8},
    [SL_TEXTURE_SKY] = {"sky", sky_pattern, 10, 8},
    [SL_TEXTURE_BARREL] = {"barrel", barrel_pattern, 8, 8},
    [SL_TEXTURE_PLANT] = {"plant", plant_pattern, 8, 8},
    [SL_TEXTURE_LAMP] = {"lamp", lamp_pattern, 7, 7},
};

const char *sl_texture_name(sl_texture texture) {
  return texture < SL_BUILT_IN_TEXTURES ? built_in_patterns[texture].name : NULL;
}

sl_texture sl_texture_named(const char *name) {
  for (sl_texture texture = SL_TEXTURE_PLAIN; texture < SL_BUILT_IN_TEXTURES; texture++) {
    const char *known = built_in_patterns[texture].name;
    size_t i = 0;
    while (known[i] && (name[i] | ('a' - 'A')) == known[i]) i++;
    if (!known[i] && !name[i]) return texture;
  }
  return SL_TEXTURE_DEFAULT;
}

sl_texels sl_pattern_size(sl_texture texture) {
  uint32_t across = built_in_patterns[texture].width_bits;
  uint32_t down = built_in_patterns[texture].height_bits;
  return (sl_texels){0, 1U << across, 1U << down, across, down};
}

static uint32_t pigment_byte(double value, double alpha) {
  return (uint32_t)(sl_clamp(value, 0, 255) * alpha + 0.5);
}

void sl_pattern_draw(sl_texture texture, uint32_t *texels) {
  const struct built_in_pattern *pattern = &built_in_patterns[texture];
  uint32_t width = 1U << pattern->width_bits;
  uint32_t height = 1U << pattern->height_bits;
  double to_left[1 << TALLEST_PATTERN_BITS];
  for (uint32_t y = 0; y < height; y++)
    to_left[y] = pattern->at((sl_vec2){1 - 0.5 / width, (y + 0.5) / height}).relief;
  for (uint32_t x = 0; x < width; x++) {
    double above = pattern->at((sl_vec2){(x + 0.5) / width, 1 - 0.5 / height}).relief;
    for (uint32_t y = 0; y < height; y++) {
      pigment p = pattern->at((sl_vec2){(x + 0.5) / width, (y + 0.5) / height});
      double slope = 0.4 * (p.relief - to_left[y]) + 0.7 * (p.relief - above);
      above = to_left[y] = p.relief;
      p = pigment_shaded(p, 1 + sl_clamp(slope, -0.5, 0.35), 0);
      *texels++ = sl_pack(pigment_byte(p.r, p.a), pigment_byte(p.g, p.a), pigment_byte(p.b, p.a),
                          pigment_byte(255, p.a));
    }
  }
}
