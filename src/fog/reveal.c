// Fills a light's polygons into the fog's samples, by the edge flag algorithm (Ackland and Weste,
// 1981): in each row that it crosses, an edge flips the bits from there to the end of their word.
// Carrying the parity from word to word then gives the inside.
#include "fog/fog.h"
#include "mask/painter.h"

// Where a sample lies in its own little cell. It is just off the middle, so that the upright and
// diagonal edges of a game's round numbers never pass exactly through it.
#define FOG_SAMPLE_PLACE ((sl_vec2){0.5137, 0.5071})

// Places are in samples here, with sample (x, y) at those coordinates.
typedef struct fog_fill {
  sl_fog *fog;
  sl_vec2 eye, scale;
  sl_vec2 radii; // Of the range.
  // The polygon in hand lies within these samples. `flags` has a row of `words` for each row.
  int32_t left, top, right, bottom; // The last two are one past the end.
  size_t words;
} fog_fill;

SL_INLINE sl_vec2 in_samples(const fog_fill *f, sl_vec2 p) {
  return (sl_vec2){f->eye.x + p.x * f->scale.x, f->eye.y + p.y * f->scale.y};
}

// The first whole number above `value`, kept from `low` to `high`, which are not negative.
SL_INLINE int32_t sample_after(double value, int32_t low, int32_t high) {
  return (int32_t)sl_clamp(value + 1, low, high);
}

static void flag_fog_edge(const fog_fill *f, sl_vec2 a, sl_vec2 b) {
  sl_vec2 upper = a.y < b.y ? a : b, lower = a.y < b.y ? b : a;
  int32_t first = sample_after(upper.y, f->top, f->bottom);
  int32_t end = sample_after(lower.y, f->top, f->bottom);
  if (first == end) return;
  double slope = (lower.x - upper.x) / (lower.y - upper.y);
  double x = upper.x + (first - upper.y) * slope - f->left + 1, most = f->right - f->left;
  uint64_t *flags = f->fog->flags.items + (size_t)(first - f->top) * f->words;
  size_t words = f->words;
  for (int32_t rows = end - first; rows > 0; rows--, flags += words) {
    uint32_t bit = (uint32_t)(int32_t)sl_clamp(x, 0, most);
    flags[bit / 64] ^= UINT64_MAX << bit % 64;
    x += slope;
  }
}

// Of the word whose lowest bit is sample `start`: the bits from sample `first` on.
SL_INLINE uint64_t samples_from(int32_t first, int32_t start) {
  if (first <= start) return UINT64_MAX;
  return first - start < 64 ? UINT64_MAX << (first - start) : 0;
}

// The samples of a word that are within the eye's range.
static uint64_t samples_in_range(const fog_fill *f, int32_t start, int32_t row) {
  double y = (row - f->eye.y) / f->radii.y;
  double half = f->radii.x * sqrt(sl_max(1 - y * y, 0));
  return samples_from(sample_after(f->eye.x - half, 0, f->right), start) &
         ~samples_from(sample_after(f->eye.x + half, 0, f->right), start);
}

// Explores those of the bits that are in range. `word` counts from the fill's left.
SL_INLINE void explore_word(const fog_fill *f, int32_t row, size_t word, uint64_t *samples,
                            uint64_t bits) {
  bits &= samples_in_range(f, f->left + 64 * (int32_t)word, row);
  if (!bits) return;
  sl_fog *fog = f->fog;
  samples[word] |= bits;
  size_t block_row = (size_t)row / ((size_t)SL_FOG_BLOCK * SL_FOG_DOWN);
  fog->versions[block_row * fog->row_words + (size_t)f->left / 64 + word] = fog->version;
}

static void fill_fog_rows(const fog_fill *f) {
  for (int32_t row = f->top; row < f->bottom; row++) {
    uint64_t *flags = f->fog->flags.items + (size_t)(row - f->top) * f->words;
    uint64_t *samples = f->fog->samples + (size_t)row * f->fog->row_words + (size_t)f->left / 64;
    size_t i = 0, end = f->words;
    while (end > 0 && !flags[end - 1]) end--;
    if (end == 0) continue;
    while (!flags[i]) i++;
    for (uint64_t inside = 0; i < end; i++) {
      inside = flags[i] ^ (0 - (inside >> 63));
      flags[i] = 0;
      // The last word of flags may lie past the fog, but nothing is inside there.
      if (inside && (inside & ~samples[i])) explore_word(f, row, i, samples, inside & ~samples[i]);
    }
  }
}

// Sets the fill's box. False if it holds no sample.
static bool bound_fog_fill(fog_fill *f, sl_box bounds) {
  sl_box box = sl_box_of(in_samples(f, bounds.min), in_samples(f, bounds.max));
  int32_t columns = (int32_t)f->fog->columns, rows = (int32_t)f->fog->rows;
  f->left = sample_after(box.min.x, 0, columns);
  f->right = sample_after(box.max.x, 0, columns);
  f->top = sample_after(box.min.y, 0, rows);
  f->bottom = sample_after(box.max.y, 0, rows);
  if (f->left == f->right || f->top == f->bottom) return false;
  f->left -= f->left % 64;
  f->words = (size_t)(f->right - f->left) / 64 + 1;
  return true;
}

// Whether the box is all explored, as the walls around an eye mostly are.
static bool fog_covers_box(const void *context, sl_box bounds) {
  const fog_fill *f = context;
  const sl_fog *fog = f->fog;
  sl_box box = sl_box_of(in_samples(f, bounds.min), in_samples(f, bounds.max));
  int32_t columns = (int32_t)fog->columns, rows = (int32_t)fog->rows;
  int32_t top = sample_after(box.min.y, 0, rows), bottom = sample_after(box.max.y, 0, rows);
  uint32_t first = (uint32_t)sample_after(box.min.x, 0, columns);
  uint32_t end = (uint32_t)sample_after(box.max.x, 0, columns), last = end - 1;
  if (first == end) return true;
  for (uint32_t word = first / 64; word <= last / 64; word++) {
    uint64_t wanted = (word == first / 64 ? sl_bits_from(first) : UINT64_MAX) &
                      (word == last / 64 ? sl_bits_through(last) : UINT64_MAX);
    for (int32_t row = top; row < bottom; row++)
      if (wanted & ~fog->samples[(size_t)row * fog->row_words + word]) return false;
  }
  return true;
}

sl_status sl_fog_reveal(sl_fog *fog, sl_painter *painter, const sl_scene *scene,
                        const sl_light *sight) {
  sl_light light = sl_light_resolved(sight);
  light.radius = 0;
  sl_box clip;
  sl_end_eye_at_mask(&light, &fog->layout, &clip);
  sl_vec2 size = fog->layout.pixel_size, at = sl_place_in_mask(&fog->layout, light.eye.position);
  fog_fill f = {.fog = fog, .scale = {SL_FOG_ACROSS / size.x, SL_FOG_DOWN / size.y}};
  f.eye = sl_sub((sl_vec2){at.x * SL_FOG_ACROSS, at.y * SL_FOG_DOWN}, FOG_SAMPLE_PLACE);
  const sl_light_mesh *mesh = &painter->mesh;
  sl_light_union explored = {fog_covers_box, &f};
  sl_status status = sl_tracer_run(&painter->tracer, scene, &light, &explored, &painter->mesh);
  if (status != SL_OK || mesh->polygons.count == 0) return status;

  f.radii = (sl_vec2){mesh->range * fabs(f.scale.x), mesh->range * fabs(f.scale.y)};
  if (!bound_fog_fill(&f, mesh->bounds)) return SL_OK;
  size_t needed = f.words * (size_t)(f.bottom - f.top);
  if (!SL_RESERVE(&fog->allocator, fog->flags, needed)) return SL_ERROR_MEMORY;
  while (fog->flags.count < needed) fog->flags.items[fog->flags.count++] = 0;

  fog->version++;
  for (size_t i = 0; i < mesh->polygons.count; i++) {
    const sl_light_polygon *polygon = &mesh->polygons.items[i];
    if (fog_covers_box(&f, polygon->bounds) || !bound_fog_fill(&f, polygon->bounds)) continue;
    const sl_vec2 *points = mesh->points.items + polygon->first;
    for (uint32_t k = 0, before = polygon->count - 1; k < polygon->count; before = k++)
      flag_fog_edge(&f, in_samples(&f, points[before]), in_samples(&f, points[k]));
    fill_fog_rows(&f);
  }
  return SL_OK;
}
