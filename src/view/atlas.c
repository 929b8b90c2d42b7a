#include "view/atlas.h"

#include "mask/check.h"
#include "view/patterns.h"

// An added texture's number is its entry's index, then its generation, past the built-in ones. It
// stays below 2^31.
enum { TEXTURE_INDEX_BITS = 20, TEXTURE_GENERATIONS = 2047, MOST_ATLAS_TEXELS = 1 << 30 };

// Makes room at the end of the atlas for a texture and its smaller copies.
static sl_status reserve_texels(sl_atlas *atlas, const sl_allocator *allocator, sl_texels *full) {
  size_t needed = atlas->texels.count + ((size_t)4 << (full->width_bits + full->height_bits));
  if (needed > MOST_ATLAS_TEXELS) return SL_ERROR_LIMIT;
  if (!SL_RESERVE(allocator, atlas->texels, needed)) return SL_ERROR_MEMORY;
  full->start = (uint32_t)atlas->texels.count;
  atlas->texels.count = needed;
  return SL_OK;
}

// The first of the two texels that texel i of a halved side averages. A side of odd length gives
// its middle texel to two pairs.
static uint32_t first_of_texel_pair(uint32_t i, uint32_t side) {
  return 2 * i - (side % 2 && 4 * i > side);
}

// Makes a copy with half the width, or else half the height. Means round up and down by turns, so
// that the small copies keep their brightness.
static void halve_texels(uint32_t *texels, sl_texels from, sl_texels to) {
  bool narrower = to.width_bits < from.width_bits;
  bool round_up = (to.width_bits + to.height_bits) & 1;
  uint32_t gap = narrower ? 1U << from.height_bits : 1;
  for (uint32_t x = 0; x < to.width; x++) {
    uint32_t column = narrower ? first_of_texel_pair(x, from.width) : x;
    const uint32_t *source = texels + from.start + (column << from.height_bits);
    uint32_t *target = texels + to.start + (x << to.height_bits);
    for (uint32_t y = 0; y < to.height; y++) {
      uint32_t row = narrower ? y : first_of_texel_pair(y, from.height);
      uint32_t a = source[row];
      uint32_t b = source[row + gap];
      uint32_t half_difference = (a ^ b) >> 1 & 0x7f7f7f7f;
      target[y] = round_up ? (a | b) - half_difference : (a & b) + half_difference;
    }
  }
}

// Makes the smaller copies of the entry's full-size texels.
static void finish_texture(uint32_t *texels, sl_atlas_entry *entry, double aspect) {
  sl_texels full = entry->full;
  uint32_t common = UINT32_MAX;
  for (uint32_t x = 0; x < full.width; x++)
    for (uint32_t y = 0; y < full.height; y++)
      common &= texels[full.start + (x << full.height_bits) + y];
  for (uint32_t across = 0; across <= full.width_bits; across++) {
    if (across > 0)
      halve_texels(texels, sl_texels_halved(full, across - 1, 0),
                   sl_texels_halved(full, across, 0));
    for (uint32_t down = 1; down <= full.height_bits; down++)
      halve_texels(texels, sl_texels_halved(full, across, down - 1),
                   sl_texels_halved(full, across, down));
  }
  entry->aspect = aspect;
  entry->see_through = common >> 24 != 255;
  entry->in_use = true;
}

// ---- Images ----

// Checks the image, fills in its stride and gives the size of its texture.
static sl_status size_texture(sl_image *image, sl_texels *size) {
  if (image->width == 0 || image->height == 0) return SL_ERROR_EMPTY;
  const uint32_t most = 1U << SL_MAX_TEXTURE_BITS;
  *size = (sl_texels){.width = image->width < most ? image->width : most,
                      .height = image->height < most ? image->height : most};
  while (1U << size->width_bits < size->width) size->width_bits++;
  while (1U << size->height_bits < size->height) size->height_bits++;
  return sl_buffer_check(image->width, image->height, 4, &image->stride);
}

static uint32_t mean_of_pixels(const sl_image *image, const uint32_t xs[2], const uint32_t ys[2]) {
  uint32_t sums[4] = {0};
  for (uint32_t y = ys[0]; y < ys[1]; y++) {
    const uint8_t *row = (const uint8_t *)image->pixels + (ptrdiff_t)y * image->stride;
    for (size_t x = xs[0]; x < xs[1]; x++)
      for (size_t i = 0; i < 4; i++) sums[i] += (i < 3 ? row[4 * x + i] : 255U) * row[4 * x + 3];
  }
  uint32_t whole = (xs[1] - xs[0]) * (ys[1] - ys[0]) * 255;
  for (size_t i = 0; i < 4; i++) sums[i] = (sums[i] + whole / 2) / whole;
  return sl_pack(sums[0], sums[1], sums[2], sums[3]);
}

// The entry's block must have the area that `size` needs.
static void copy_into_texture(sl_atlas *atlas, sl_atlas_entry *entry, const sl_image *image,
                              sl_texels size) {
  size.start = entry->full.start;
  entry->full = size;
  for (uint32_t x = 0; x < size.width; x++) {
    uint32_t *column = atlas->texels.items + size.start + (x << size.height_bits);
    uint32_t xs[2] = {x * image->width / size.width, (x + 1) * image->width / size.width};
    for (uint32_t y = 0; y < size.height; y++) {
      uint32_t ys[2] = {y * image->height / size.height, (y + 1) * image->height / size.height};
      column[y] = mean_of_pixels(image, xs, ys);
    }
  }
  finish_texture(atlas->texels.items, entry, (double)image->width / image->height);
}

// ---- Entries ----

static uint32_t block_area_bits(sl_texels texels) { return texels.width_bits + texels.height_bits; }

// Finds a free entry with a block for this size, or makes one. It may move the other entries.
static sl_status take_atlas_entry(sl_atlas *atlas, const sl_allocator *allocator, sl_texels size,
                                  uint32_t *index) {
  uint32_t *first = &atlas->first_free[block_area_bits(size)];
  if (*first) {
    *index = *first - 1;
    *first = atlas->added.items[*index].next_free;
    return SL_OK;
  }
  if (atlas->added.count == 1U << TEXTURE_INDEX_BITS) return SL_ERROR_LIMIT;
  if (!SL_RESERVE(allocator, atlas->added, atlas->added.count + 1)) return SL_ERROR_MEMORY;
  sl_status status = reserve_texels(atlas, allocator, &size);
  if (status != SL_OK) return status;
  *index = (uint32_t)atlas->added.count++;
  atlas->added.items[*index] = (sl_atlas_entry){.full = size};
  return SL_OK;
}

static void free_atlas_entry(sl_atlas *atlas, sl_atlas_entry *entry) {
  uint32_t *first = &atlas->first_free[block_area_bits(entry->full)];
  entry->in_use = false;
  entry->next_free = *first;
  *first = (uint32_t)(entry - atlas->added.items) + 1;
}

// NULL unless the texture was added and is still there.
static sl_atlas_entry *added_atlas_entry(sl_atlas *atlas, sl_texture texture) {
  uint32_t number = texture - SL_BUILT_IN_TEXTURES;
  uint32_t index = number & ((1U << TEXTURE_INDEX_BITS) - 1);
  if (texture < SL_BUILT_IN_TEXTURES || index >= atlas->added.count) return NULL;
  sl_atlas_entry *entry = &atlas->added.items[index];
  return entry->in_use && entry->generation == number >> TEXTURE_INDEX_BITS ? entry : NULL;
}

sl_status sl_atlas_add(sl_atlas *atlas, const sl_allocator *allocator, const sl_image *image,
                       sl_texture *texture) {
  sl_image source = *image;
  sl_texels size;
  uint32_t index = 0;
  sl_status status = size_texture(&source, &size);
  if (status == SL_OK) status = take_atlas_entry(atlas, allocator, size, &index);
  if (status != SL_OK) return status;
  sl_atlas_entry *entry = &atlas->added.items[index];
  copy_into_texture(atlas, entry, &source, size);
  *texture = SL_BUILT_IN_TEXTURES + (entry->generation << TEXTURE_INDEX_BITS | index);
  return SL_OK;
}

sl_status sl_atlas_update(sl_atlas *atlas, const sl_allocator *allocator, sl_texture texture,
                          const sl_image *image) {
  sl_image source = *image;
  sl_texels size;
  sl_atlas_entry *entry = added_atlas_entry(atlas, texture);
  sl_status status = entry ? size_texture(&source, &size) : SL_ERROR_ARGUMENT;
  if (status != SL_OK) return status;
  if (block_area_bits(size) != block_area_bits(entry->full)) {
    // Trades blocks with a spare entry.
    size_t index = (size_t)(entry - atlas->added.items);
    sl_texels old = entry->full;
    uint32_t spare = 0;
    status = take_atlas_entry(atlas, allocator, size, &spare);
    if (status != SL_OK) return status;
    entry = &atlas->added.items[index];
    entry->full = atlas->added.items[spare].full;
    atlas->added.items[spare].full = old;
    free_atlas_entry(atlas, &atlas->added.items[spare]);
  }
  copy_into_texture(atlas, entry, &source, size);
  return SL_OK;
}

sl_status sl_atlas_fill(sl_atlas *atlas, sl_texture texture) {
  sl_atlas_entry *entry = added_atlas_entry(atlas, texture);
  if (!entry) return SL_ERROR_ARGUMENT;
  sl_texels full = entry->full;
  uint32_t *texels = atlas->texels.items + full.start;
  uint64_t sums[4] = {1, 1, 1, 2}; // So that a wholly clear texture comes out grey.
  for (uint32_t x = 0; x < full.width; x++)
    for (uint32_t y = 0; y < full.height; y++)
      for (int i = 0; i < 4; i++) sums[i] += texels[(x << full.height_bits) + y] >> 8 * i & 255;
  for (uint32_t x = 0; x < full.width; x++) {
    for (uint32_t y = 0; y < full.height; y++) {
      uint32_t *texel = &texels[(x << full.height_bits) + y];
      uint64_t clear = 255 - (*texel >> 24);
      // No colour of a premultiplied texel is above its alpha, so no byte overflows.
      for (int i = 0; i < 4; i++)
        *texel += (uint32_t)((clear * sums[i] + sums[3] / 2) / sums[3]) << 8 * i;
    }
  }
  finish_texture(atlas->texels.items, entry, entry->aspect);
  return SL_OK;
}

sl_status sl_atlas_remove(sl_atlas *atlas, sl_texture texture) {
  sl_atlas_entry *entry = added_atlas_entry(atlas, texture);
  if (!entry) return SL_ERROR_ARGUMENT;
  entry->generation = (entry->generation + 1) % TEXTURE_GENERATIONS;
  free_atlas_entry(atlas, entry);
  return SL_OK;
}

sl_status sl_atlas_find(sl_atlas *atlas, const sl_allocator *allocator, sl_texture texture,
                        sl_atlas_entry *entry) {
  bool built_in = texture != SL_TEXTURE_DEFAULT && texture < SL_BUILT_IN_TEXTURES;
  sl_atlas_entry *found = built_in ? &atlas->built_in[texture] : added_atlas_entry(atlas, texture);
  if (!found) return SL_ERROR_ARGUMENT;
  if (!found->in_use) {
    found->full = sl_pattern_size(texture);
    sl_status status = reserve_texels(atlas, allocator, &found->full);
    if (status != SL_OK) return status;
    sl_pattern_draw(texture, atlas->texels.items + found->full.start);
    finish_texture(atlas->texels.items, found, (double)found->full.width / found->full.height);
  }
  *entry = *found;
  return SL_OK;
}
