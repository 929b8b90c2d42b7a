// What a view holds.
//
// view.c, atlas.c, dressings.c and lamps.c keep what the caller sets. For each frame, prepare.c
// sets up the camera; trace.c follows each column from near to far, learning from faces.c what it
// has hit; and pieces.c records what shows. draw.c turns those pieces into pixels.
#ifndef SL_VIEW_STATE_H
#define SL_VIEW_STATE_H

#include "mask/check.h"
#include "view/atlas.h"

// ---- What the caller has set ----

typedef struct sl_rgbf {
  float r, g, b;
} sl_rgbf;

SL_INLINE sl_rgbf sl_rgbf_of(sl_color color) {
  if (color.a == 0) return (sl_rgbf){1, 1, 1};
  return (sl_rgbf){color.r / 255.0F, color.g / 255.0F, color.b / 255.0F};
}

// A surface with its defaults filled in and its texture found.
typedef struct sl_skin {
  sl_texels texels;
  sl_vec2 size; // Of one repeat.
  sl_rgbf tint;
  uint32_t opacity; // Up to 255.
  bool see_through;
} sl_skin;

typedef struct sl_dressing {
  sl_id id; // SL_NO_ID in a free slot.
  sl_material material;
} sl_dressing;

// Wide enough for the four bytes that a vector reads in order to use two.
enum { SL_LAMP_BORDER = 4 };

// A light, and its square masks. They have a dark border, and the light at their middle.
typedef struct sl_lamp {
  SL_ARRAY(uint8_t) mask; // Empty when it is out. The one at the light's height comes first.
  size_t floor_mask;      // Where the floor's starts: 0 if it is the same.
  uint32_t side;
  sl_vec2 position;
  double range;
  double scale; // Pixels to a unit.
  sl_rgbf color;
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
// The bits of a texture coordinate that are below a whole texel.
enum { SL_TEXEL_FRACTION = 32 - SL_MAX_TEXTURE_BITS };

typedef struct sl_rows {
  uint32_t first, end;
} sl_rows;

// Some rows of each column of a strip.
typedef struct sl_extent {
  uint32_t first[SL_STRIP], count[SL_STRIP];
  sl_rows any; // Spans them all.
} sl_extent;

// Upright pieces, one for each column of a strip: of walls, sprites or sky.
typedef struct sl_upright {
  sl_extent extent;
  sl_rows every;                           // The rows that all the columns share.
  uint32_t column[SL_STRIP];               // Where its texels start,
  uint32_t wrap[SL_STRIP];                 // and their count less one.
  uint32_t v[SL_STRIP], step[SL_STRIP];    // The texel at row 0, and from row to row.
  uint32_t gain[SL_STRIP], haze[SL_STRIP]; // A pixel is texel * gain + haze.
} sl_upright;

// The part of a plane that shows in one strip.
typedef struct sl_patch {
  sl_extent extent;
  uint32_t strip;
  uint32_t next; // Of the same plane, from left to right; 0 at the end.
} sl_patch;

// A level surface: the floor, the ceiling, or an obstacle's top or underside.
typedef struct sl_plane {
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
  sl_look look;                    // Its wall height is 0 until it is set.
  SL_ARRAY(sl_dressing) dressings; // A hash table, with `count` slots in use.
  double tallest_top;              // 0 until it is worked out.
  SL_ARRAY(sl_lamp) lamps;
  sl_painter *painter;
  SL_ARRAY(uint8_t) lamp_scratch;

  bool prepared;
  sl_camera camera;
  sl_fan *fan;
  sl_fan_rays columns;
  SL_ARRAY(uint32_t) lamps_in_view;
  bool lit; // Some lamp is on, whether in view or not.
  sl_skin sky;
  sl_plane floor, ceiling;
  SL_ARRAY(sl_strip) strips;
  sl_uprights walls; // Opaque pieces never overlap, and may be drawn in any order.
  sl_uprights glass; // In each column, from near to far.
  SL_ARRAY(sl_plane) planes;
  SL_ARRAY(sl_patch) patches;

  // Scratch for preparing.
  struct sl_face_cache *faces;
  SL_ARRAY(sl_billboard) billboards; // From near to far.
  SL_ARRAY(uint32_t) strip_billboards;
  SL_ARRAY(sl_rows) gaps;
  SL_ARRAY(sl_id) around_eye;
  sl_slabs slabs, eye_slabs;
};

// view.c

// Gives the view its default look if it has none.
sl_status sl_view_ensure_look(sl_view *view, const sl_scene *scene);
// Also generates its texture, so that no frame has to.
sl_status sl_surface_check(sl_view *view, sl_surface surface);
// Whatever `surface` leaves out comes from `otherwise`, and then from the texture `usual`.
sl_status sl_skin_of(sl_view *view, sl_surface surface, sl_surface otherwise, sl_texture usual,
                     sl_skin *skin);

// dressings.c

SL_INLINE uint32_t sl_id_hash(sl_id id) { return (uint32_t)(id * 0x9e3779b97f4a7c15U >> 32); }

SL_INLINE double sl_material_top(const sl_view *view, const sl_material *material) {
  return material->base + sl_size_or(material->height, view->look.wall_height);
}

// All zeros if the obstacle has been given none.
const sl_material *sl_material_of(const sl_view *view, sl_id id);
// No obstacle's top is higher.
double sl_tallest_top(sl_view *view);

// lamps.c

bool sl_choose_lamps(sl_view *view);
// Lamps fill the gap from the ambient light up to full brightness. This is for a wall with this
// unit normal, or on a sprite if that is (0, 0).
sl_rgbf sl_add_lamplight(const sl_view *view, sl_rgbf ambient, sl_vec2 point, sl_vec2 normal);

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

// A count of repeats in fixed point, with `bits` below a whole repeat. It wraps around.
SL_INLINE uint32_t sl_fixed(double repeats, uint32_t bits) {
  return (uint32_t)((uint64_t)(int64_t)(sl_clamp(repeats, -0x1p30, 0x1p30) * 0x1p32) >>
                    (32 - bits));
}

#endif
