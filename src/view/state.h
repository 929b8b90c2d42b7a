// What a view holds.
//
// view.c, atlas.c, materials.c and lamps.c keep what the caller sets. For each frame, prepare.c
// sets up the camera; trace.c follows each column from near to far, through the boundaries that
// boundaries.c finds and prisms.c describes; and slices.c records what shows. draw.c turns that
// record into pixels, and pick.c reads one pixel of it.
#ifndef SL_VIEW_STATE_H
#define SL_VIEW_STATE_H

#include "mask/check.h"
#include "view/atlas.h"
#include "view/cells.h"

// ---- What the caller has set ----

typedef struct sl_rgbf {
  float r, g, b;
} sl_rgbf;

SL_INLINE sl_rgbf sl_rgbf_of(sl_color color) {
  return (sl_rgbf){color.r / 255.0F, color.g / 255.0F, color.b / 255.0F};
}

// The colour of a light or of fog, where an alpha of 0 asks for the default.
SL_INLINE sl_color sl_color_or(sl_color color, uint32_t otherwise) {
  return color.a ? color : sl_rgb(otherwise);
}

// A surface with its defaults filled in and its texture found.
typedef struct sl_skin {
  sl_texels texels;
  sl_vec2 size;   // Of one repeat.
  sl_vec2 offset; // In repeats, from 0 to 1.
  sl_rgbf tint;
  uint32_t opacity; // Up to 255.
  bool see_through;
} sl_skin;

// An obstacle's material and tile numbers, or a tile number's material.
typedef struct sl_material_entry {
  uint64_t key; // An obstacle's id, or a tile number with the top bit set. 0 in a free slot.
  sl_material material; // Literal.
  SL_ARRAY(uint32_t) tiles;
} sl_material_entry;

// The most grids with tile numbers that one ray is followed through at the same place. In any
// more, only the cells on the outline show.
enum { SL_MOST_TILE_WALKS = 16 };

// Where rays start, with the grids that have tile numbers and hold that point in their solid.
typedef struct sl_ray_start {
  sl_vec2 point;
  size_t grid_count;
  sl_id grids[SL_MOST_TILE_WALKS];
} sl_ray_start;

// What light falls on. Each has its own shadows. Tops and sprites count as walls.
typedef enum sl_receiver { SL_ON_CEILING, SL_ON_WALLS, SL_ON_FLOOR, SL_RECEIVERS } sl_receiver;

// Wide enough for the four bytes that a vector reads in order to use two.
enum { SL_LAMP_BORDER = 4 };
enum { SL_FAR_SECTORS = 4096, SL_FALLOFF_STEPS = 1024 };

// The part of a light that lies beyond its masks. See far_light.c.
typedef struct sl_far_light {
  SL_ARRAY(float) depths;    // How far each sector of the floor is lit, in the masks' pixels.
  SL_ARRAY(uint8_t) falloff; // The brightness at each step out to the range.
  sl_eye eye;                // Without its clip box, which is `clip`.
  sl_box clip;
  sl_ray_start start;
  sl_filter filter; // Without its list, which is `ignored`.
  SL_ARRAY(sl_id) ignored;
} sl_far_light;

// A light, and its square masks. They have a dark border, and the light at their middle.
typedef struct sl_lamp {
  bool on;
  bool reaches_far; // Past its masks, where `far_light` takes over.
  SL_ARRAY(uint8_t) masks;
  size_t mask_starts[SL_RECEIVERS]; // Receivers with the same shadows share a mask.
  uint32_t side;
  sl_vec2 position;
  double range;
  double mask_range; // From the light to a mask's border.
  double scale;      // Pixels to a unit.
  sl_rgbf color;
  sl_far_light far_light;
} sl_lamp;

// ---- A prepared frame ----

typedef struct sl_camera {
  uint32_t width, height;
  sl_vec2 position, forward, right;
  double eye;     // Its height.
  double focal;   // Pixels to a unit at depth 1.
  double horizon; // In rows, from the top edge.
  uint32_t horizon_row;
  double nearest; // Anything nearer is drawn at this depth.
  double roof;    // The ceiling's height, or infinity.
  double tallest; // No wall reaches higher.
  double fog_rate;
  sl_rgbf fog, ambient;
} sl_camera;

// Columns are drawn this many at a time, whatever the width of a vector.
enum { SL_STRIP = 8 };

typedef struct sl_rows {
  uint32_t first, end;
} sl_rows;

// Some rows of each column of a strip.
typedef struct sl_extent {
  uint32_t first[SL_STRIP], count[SL_STRIP];
  sl_rows any; // Spans them all.
} sl_extent;

// What a slice shows, for picking. The fields are those of sl_pick.
typedef struct sl_slice_source {
  sl_pick_kind kind;
  uint32_t edge, cell, sprite;
  sl_id id;
  double depth;
} sl_slice_source;

// Slices of walls, sprites or sky, one for each column of a strip, which are drawn together.
typedef struct sl_upright {
  sl_extent extent;
  sl_rows every;             // The rows that all the columns share.
  uint32_t shift;            // Turns v into a texel in every column, if one does; else 0.
  uint32_t column[SL_STRIP]; // Where its column of texels starts.
  uint32_t texels[SL_STRIP]; // How many are in that column.
  uint32_t v[SL_STRIP], step[SL_STRIP];    // The coordinate at row 0, and from row to row.
  uint32_t gain[SL_STRIP], haze[SL_STRIP]; // A pixel is texel * gain + haze.
  sl_slice_source sources[SL_STRIP];
} sl_upright;

// The part of a plane that shows in one strip.
typedef struct sl_patch {
  sl_extent extent;
  uint32_t strip;
  uint32_t next; // Of the same plane, from left to right; 0 at the end.
} sl_patch;

// A level surface: the floor, the ceiling, or an obstacle's top or underside (Doom's visplane).
typedef struct sl_plane {
  sl_id id; // SL_NO_ID for the floor and ceiling.
  sl_cell_frame grid;
  sl_receiver receiver;
  sl_skin skin;
  double drop;  // From the eye down to it.
  sl_vec2 eye;  // Where the eye is over its texture, in repeats.
  sl_vec2 turn; // The direction of its texture's rows.
  sl_rows rows;
  uint32_t first_patch, last_patch, first_of_strip;
} sl_plane;

typedef struct sl_strip {
  uint32_t walls_end, glass_end;   // Each strip's uprights follow those of the strip before.
  uint32_t ceiling_end, floor_top; // The rows between them show neither.
} sl_strip;

// A sprite that is on screen.
typedef struct sl_billboard {
  sl_skin skin;
  double depth, base;
  double left, width; // In columns.
  sl_rgbf light;
  uint32_t sprite; // Its index in the frame.
  bool mirrored;
} sl_billboard;

// An obstacle that a column is passing over or under. Plane 0 is none.
typedef struct sl_slab {
  sl_id id;
  uint32_t plane;
} sl_slab;

typedef SL_ARRAY(sl_upright) sl_uprights;
typedef SL_ARRAY(sl_slab) sl_slabs;

// ---- The view ----

struct sl_view {
  sl_allocator allocator;
  sl_atlas atlas;
  bool has_look;
  sl_look look;                          // As it was given, with its heights and fog filled in.
  sl_surface wall_surface;               // The look's, made literal.
  SL_ARRAY(sl_material_entry) materials; // A hash table, with `count` slots in use.
  sl_material_entry usual_material;      // For every obstacle that has none.
  bool knows_tallest_top;
  double tallest_top;
  SL_ARRAY(sl_lamp) lamps;
  sl_painter *painter;
  sl_region *lamp_region;
  SL_ARRAY(uint8_t) lamp_scratch;

  bool prepared; // And nothing that drawing reads has changed since.
  sl_camera camera;
  sl_fan *fan;
  sl_fan_rays columns; // There are none unless the last frame was prepared.
  SL_ARRAY(uint32_t) lamps_in_view;
  bool lit; // Some lamp is on, whether in view or not.
  sl_skin sky;
  sl_plane floor, ceiling;
  SL_ARRAY(sl_strip) strips;
  // For the first column of each strip, from strip -1 on: the depth past which a wall hides all
  // planes.
  SL_ARRAY(float) wall_depths;
  sl_uprights walls; // Opaque slices never overlap, and may be drawn in any order.
  sl_uprights glass; // In each column, from near to far.
  SL_ARRAY(sl_plane) planes;
  SL_ARRAY(sl_patch) patches;

  // Scratch for preparing.
  struct sl_face_cache *faces;
  SL_ARRAY(sl_billboard) billboards; // From near to far.
  SL_ARRAY(uint32_t) strip_billboards;
  SL_ARRAY(sl_rows) gaps;
  SL_ARRAY(sl_id) around_start; // Every obstacle at the last sl_ray_start.
  sl_slabs slabs, eye_slabs;
};

// view.c

// Gives the view its default look if it has none.
sl_status sl_view_ensure_look(sl_view *view, const sl_scene *scene);

// surfaces.c

// A size as a literal struct would give it: SL_AUTO, or at least 0.
SL_INLINE double sl_literal_size(double size, bool literal) {
  return size == 0 && !literal ? SL_AUTO : sl_at_least_zero(size);
}

SL_INLINE sl_status sl_option_check(double size) {
  return size == SL_AUTO ? SL_OK : sl_number_check(size);
}

// For sizes that are divided by, and so stop just short of 0.
SL_INLINE double sl_option_or(double size, bool literal, double otherwise) {
  size = sl_literal_size(size, literal);
  return sl_max(size == SL_AUTO ? otherwise : size, SL_LEAST_SIZE);
}

// Also generates its texture, so that no frame has to.
sl_status sl_surface_check(sl_view *view, sl_surface surface);
// The same surface as a literal struct would give it. The two calls below take only such ones.
sl_surface sl_literal_surface(sl_surface surface, bool literal);
// Whatever `surface` leaves to the default comes from `under`.
sl_surface sl_surface_over(sl_surface surface, sl_surface under);
// `usual` stands in for the default texture, and for one that has been removed.
sl_status sl_skin_of(sl_view *view, sl_surface surface, sl_texture usual, sl_skin *skin);

// materials.c

// Fibonacci hashing.
SL_INLINE uint32_t sl_id_hash(sl_id id) { return (uint32_t)(id * 0x9e3779b97f4a7c15U >> 32); }

SL_INLINE double sl_material_top(const sl_view *view, const sl_material *material) {
  return material->base + (material->height == SL_AUTO ? view->look.wall_height : material->height);
}

// The obstacle's entry, or one with the defaults. It lasts until a material is next set.
const sl_material_entry *sl_material_entry_of(const sl_view *view, sl_id id);
// The cell's number if that has a material, and otherwise SL_NO_TILE.
uint32_t sl_tile_of(const sl_view *view, const sl_material_entry *grid, uint32_t cell);
// `tile` is a result of sl_tile_of, or SL_NO_TILE.
const sl_material *sl_material_of(const sl_view *view, sl_id id, uint32_t tile);
// No obstacle's top is higher.
double sl_tallest_top(sl_view *view);
void sl_free_materials(sl_view *view);

// lamps.c

bool sl_choose_lamps(sl_view *view);
// Lamps fill the gap from the ambient light up to full brightness. This is for a wall with this
// unit normal, or on a sprite if that is (0, 0).
sl_rgbf sl_add_lamplight(sl_view *view, const sl_scene *scene, sl_rgbf ambient, sl_vec2 point,
                         sl_vec2 normal);
void sl_free_lamps(sl_view *view);

// trace.c

sl_status sl_trace_columns(sl_view *view, const sl_scene *scene, const sl_filter *filter);

// ---- Shared by preparing and drawing ----

// The first row whose middle is at or below `y`.
SL_INLINE uint32_t sl_row_at(const sl_camera *camera, double y) {
  return camera->height - (uint32_t)sl_clamp(camera->height + 0.5 - y, 0, camera->height);
}

// The share of a surface's colour that fog lets through.
SL_INLINE float sl_clearness(const sl_camera *camera, double depth) {
  double fog = depth * camera->fog_rate;
  return (float)(1 / (1 + fog * fog));
}

// Gains round down, so that their sum with a haze fits a byte. This keeps whole ones whole.
#define SL_BYTE_NUDGE 0x1p-10F

// Each of `color` times `scale` is from 0 to 255.
SL_INLINE uint32_t sl_pack_scaled(sl_rgbf color, float scale, uint32_t alpha) {
  return sl_pack((uint32_t)(color.r * scale + SL_BYTE_NUDGE),
                 (uint32_t)(color.g * scale + SL_BYTE_NUDGE),
                 (uint32_t)(color.b * scale + SL_BYTE_NUDGE), alpha);
}

SL_INLINE sl_rgbf sl_rgbf_times(sl_rgbf a, sl_rgbf b) {
  return (sl_rgbf){a.r * b.r, a.g * b.g, a.b * b.b};
}

// A plane's depth in row y is its drop times `focal` over this. It is never 0: a row whose middle
// is on the horizon counts as a thousandth of a row from it.
SL_INLINE double sl_rows_from_horizon(const sl_camera *camera, uint32_t y) {
  const double least = 0x1p-10;
  return sl_max(fabs(y + 0.5 - camera->horizon), least);
}

#endif
