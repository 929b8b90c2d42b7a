// A scene in first person, drawn into your pixels. Include <sightline.h>, not this file.
//
// For each frame, call sl_view_prepare once and then sl_view_draw. Nothing else is needed: every
// obstacle starts as a brick wall from floor to ceiling. Heights are in the scene's units, up from
// the floor. A pixel is four bytes, red, green, blue and alpha, as in a canvas's ImageData and
// SDL_PIXELFORMAT_RGBA32.
//
// Start a look, material, sprite or frame from its `_default` function, which sets `literal`. Then
// a size or an alpha that falls to 0 is 0, and SL_AUTO asks for a size's default. In one that
// starts from all zeros, 0 asks for the default. Either way, a size below 0 counts as 0.
#ifndef SIGHTLINE_VIEW_H
#define SIGHTLINE_VIEW_H

#include "mask.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Textures, materials, lights and one prepared frame. Reuse it and it stops allocating.
typedef struct sl_view sl_view;

/// Yours to free with sl_view_destroy; NULL if memory runs out.
sl_view *sl_view_create(const sl_allocator *allocator);
/// NULL is allowed.
void sl_view_destroy(sl_view *view);

// ---- Colours and textures ----

/// Red, green, blue and alpha, each from 0 to 255.
typedef struct sl_color {
  uint8_t r, g, b, a;
} sl_color;

/// The opaque colour 0xRRGGBB.
inline sl_color sl_rgb(uint32_t hex) {
  sl_color color = {(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
  return color;
}

/// One of the textures below, which the library generates, or one from sl_view_add_texture.
typedef uint32_t sl_texture;
enum {
  SL_TEXTURE_DEFAULT, ///< Whatever suits the surface.
  SL_TEXTURE_PLAIN,   ///< White, for flat colours.
  SL_TEXTURE_BRICK,
  SL_TEXTURE_STONE,
  SL_TEXTURE_WOOD,
  SL_TEXTURE_METAL,
  SL_TEXTURE_GRATE,   ///< See-through.
  SL_TEXTURE_PLASTER, ///< Nearly white, so it takes a colour well.
  SL_TEXTURE_TILES,
  SL_TEXTURE_PANELS,
  SL_TEXTURE_GRASS,
  SL_TEXTURE_SKY,
  SL_TEXTURE_BARREL, ///< This and the next two are for sprites.
  SL_TEXTURE_PLANT,
  SL_TEXTURE_LAMP,
  SL_BUILT_IN_TEXTURES
};

/// A built-in texture's name, such as "brick", in static storage; NULL for any other texture.
const char *sl_texture_name(sl_texture texture);
/// The built-in texture of that name, in any letter case; SL_TEXTURE_DEFAULT if there is none.
sl_texture sl_texture_named(const char *name);

/// Pixels of yours.
typedef struct sl_image {
  void *pixels; ///< The top row.
  uint32_t width, height;
  ptrdiff_t stride; ///< Bytes from one row to the next, of either sign. 0 means 4 * width.
} sl_image;

/// Adds a copy of the image, whose alpha is not premultiplied. A side of over 1024 pixels is shrunk
/// to that. Fails for lack of memory, with SL_ERROR_EMPTY, with SL_ERROR_ARGUMENT if rows overlap,
/// or with SL_ERROR_LIMIT past SL_MAX_SIDE, a million textures or 4 GB of them.
sl_status sl_view_add_texture(sl_view *view, const sl_image *image, sl_texture *texture);
/// Gives a texture that you added a new image, of any size. Fails as sl_view_add_texture does, or
/// with SL_ERROR_ARGUMENT for any other texture.
sl_status sl_view_update_texture(sl_view *view, sl_texture texture, const sl_image *image);
/// Makes a texture that you added opaque, by laying it over its own mean colour: for art that was
/// not drawn as a wall. SL_ERROR_ARGUMENT for any other texture.
sl_status sl_view_fill_texture(sl_view *view, sl_texture texture);
/// Frees a texture that you added, for later ones to use its memory. A look or material that still
/// names it shows its default texture. SL_ERROR_ARGUMENT for any other texture.
sl_status sl_view_remove_texture(sl_view *view, sl_texture texture);

// ---- How things look. These calls fail for lack of memory, with SL_ERROR_ARGUMENT for an unknown
// texture, or by naming a bad number. ----

/// Where `literal` is not set, a colour with no texture is flat, and an alpha of 0 means no colour.
typedef struct sl_surface {
  sl_texture texture;
  sl_color color; ///< Multiplies the texture. On a wall or sprite, an alpha below 255 is glass.
  double size;    ///< The height of one repeat, whose width follows. By default the wall height.
  sl_vec2 offset; ///< The place on the texture, in repeats, that shows where its corner would.
} sl_surface;

/// The default texture, untinted.
inline sl_surface sl_surface_default(void) {
  sl_surface surface = {SL_TEXTURE_DEFAULT, {255, 255, 255, 255}, SL_AUTO, {0, 0}};
  return surface;
}

/// The world as a whole. Fog and light have no opacity: an alpha of 0 there asks for the default.
typedef struct sl_look {
  double wall_height; ///< And the ceiling's. By default one that suits the scene's edges.
  sl_surface walls;   ///< For obstacles with no texture of their own.
  sl_surface floor;
  sl_surface ceiling;
  bool sky; ///< `ceiling` is a panorama above the horizon, and obstacles may be of any height.
  sl_color fog;
  double fog_distance; ///< Where fog is half. By default one that suits; SL_UNLIMITED is no fog.
  sl_color ambient;    ///< The light everywhere. By default white, or dim once there are lights.
  double light_height; ///< Lights shine over lower walls. By default 0.85 of the wall height.
  bool unshaded;       ///< Walls are as bright whichever way they face.
  bool literal;        ///< 0 means 0, and not the default.
} sl_look;

/// The default look, in which a field that you then set to 0 is 0.
inline sl_look sl_look_default(void) {
  sl_surface usual = sl_surface_default();
  sl_look look = {SL_AUTO, usual,        usual,   usual, false, {0, 0, 0, 0},
                  SL_AUTO, {0, 0, 0, 0}, SL_AUTO, false, true};
  return look;
}

/// `look` may be NULL. The scene is read only to choose a wall height. If you never call this, the
/// first frame does.
sl_status sl_view_set_look(sl_view *view, const sl_scene *scene, const sl_look *look);
/// The look in use, with its heights and fog filled in.
sl_look sl_view_look(const sl_view *view);

/// One obstacle, or one kind of tile. Its texture stands on its base, and runs on round its
/// corners; round a closed outline it is stretched a little, to meet itself.
typedef struct sl_material {
  sl_surface side;
  sl_surface top; ///< Of a solid, and its underside. By default as the side.
  double base;    ///< The height of its underside.
  double height;  ///< From the base to the top. By default the wall height.
  bool literal;   ///< 0 means 0, and not the default.
} sl_material;

/// The look's walls, at their full height. A field that you then set to 0 is 0.
inline sl_material sl_material_default(void) {
  sl_material material = {sl_surface_default(), sl_surface_default(), 0, SL_AUTO, true};
  return material;
}

/// NULL forgets the obstacle's material and tile numbers, as you should once it is removed.
sl_status sl_view_set_material(sl_view *view, sl_id id, const sl_material *material);

/// In place of a tile number: the cell has its grid's material.
#define SL_NO_TILE UINT32_MAX

/// Copies a tile number for each of `count` cells of a grid, from `first_cell` on in row order. A
/// solid cell then has its number's material, if that has one, in place of the grid's.
/// SL_ERROR_LIMIT past 2^28 cells.
sl_status sl_view_set_tiles(sl_view *view, sl_id grid, size_t first_cell, const uint32_t *tiles,
                            size_t count);
/// The material of the cells with this number, in every grid. NULL forgets it.
sl_status sl_view_set_tile_material(sl_view *view, uint32_t tile, const sl_material *material);

/// The most lights in a view.
#define SL_MAX_LIGHTS 4096U

/// Paints light number `index` into a mask of its own, with the shadows that the scene, look and
/// materials make now: call it again when the light or a door near it moves. It shines through
/// whatever is see-through. NULL puts it out, and `scene` may then be NULL too. A colour with an
/// alpha of 0 is white: fade a light by its intensity. Fails as sl_paint_light does, or past
/// SL_MAX_LIGHTS.
sl_status sl_view_set_light(sl_view *view, uint32_t index, const sl_scene *scene,
                            const sl_light *light, sl_color color);

// ---- Frames ----

/// A picture that stands upright and faces the screen.
typedef struct sl_sprite {
  sl_vec2 position;
  double base;
  double height;      ///< By default half the wall height.
  double width;       ///< By default in the texture's proportion.
  sl_texture texture; ///< By default a barrel.
  sl_color color;     ///< As a surface's.
  bool glows;         ///< At full brightness, whatever the light.
  bool mirrored;      ///< From left to right.
  bool literal;       ///< 0 means 0, and not the default.
} sl_sprite;

/// A barrel on the floor at (0, 0). A field that you then set to 0 is 0.
inline sl_sprite sl_sprite_default(void) {
  sl_sprite sprite = {{0, 0}, 0,     SL_AUTO, SL_AUTO, SL_TEXTURE_DEFAULT, {255, 255, 255, 255},
                      false,  false, true};
  return sprite;
}

/// What to draw. Only the size must be set.
typedef struct sl_frame {
  uint32_t width, height; ///< In pixels.
  sl_vec2 position;
  double angle;      ///< Angles grow to the right.
  double fov;        ///< From side to side, and kept below pi. By default 75 degrees.
  double eye_height; ///< By default half the wall height. The eye stays below a ceiling.
  double pitch;      ///< Up from level, and kept within a quarter turn. It slides the horizon.
  sl_filter filter;
  const sl_sprite *sprites; ///< In any order.
  size_t sprite_count;
  bool literal; ///< 0 means 0, and not the default.
} sl_frame;

/// A level view from (0, 0) along +x. A field that you then set to 0 is 0.
inline sl_frame sl_frame_default(uint32_t width, uint32_t height) {
  sl_frame frame = {width, height, {0, 0}, 0, SL_AUTO, SL_AUTO, 0, {0, 0, NULL, 0}, NULL, 0, true};
  return frame;
}

/// Works out what each column shows. Fails for lack of memory, with SL_ERROR_EMPTY or
/// SL_ERROR_LIMIT for the size, with SL_ERROR_ARGUMENT for a sprite's texture, or by naming a bad
/// number; there is then no frame to draw.
sl_status sl_view_prepare(sl_view *view, const sl_scene *scene, const sl_frame *frame);

/// Draws the prepared frame. Never allocates, and does not read the scene. SL_ERROR_ARGUMENT if the
/// image is not of the frame's size, its rows overlap, or the view has changed since it was
/// prepared.
sl_status sl_view_draw(const sl_view *view, const sl_image *image);
/// Draws only these rows of the whole image; any past its end are left out. Threads may draw
/// different bands at once.
sl_status sl_view_draw_band(const sl_view *view, const sl_image *image, uint32_t first_row,
                            uint32_t row_count);

/// What kind of thing a pixel shows.
typedef enum sl_pick_kind {
  SL_PICK_NOTHING, ///< The pixel is outside the frame, or no frame is prepared.
  SL_PICK_WALL,
  SL_PICK_TOP,
  SL_PICK_UNDERSIDE,
  SL_PICK_SPRITE,
  SL_PICK_FLOOR,
  SL_PICK_CEILING,
  SL_PICK_SKY
} sl_pick_kind;

/// What one pixel shows.
typedef struct sl_pick {
  sl_pick_kind kind;
  sl_id id;      ///< The obstacle, for a wall, top or underside; otherwise SL_NO_ID.
  uint32_t edge; ///< Of a wall, as in sl_hit.
  uint32_t cell; ///< In a grid, as in sl_hit; otherwise SL_NO_CELL.
  size_t sprite; ///< Of a sprite: its index in the frame's list.
  double depth;  ///< Along the view direction. Infinite for the sky and for nothing.
  sl_vec2 point; ///< Its place on the map, where the depth is finite.
  double height; ///< Its height above the floor, where the depth is finite.
} sl_pick;

/// The nearest thing that the prepared frame shows at a pixel, for aiming and clicking. Glass
/// counts, but not the holes in a grate or the clear parts of a sprite.
sl_pick sl_view_pick(const sl_view *view, uint32_t column, uint32_t row);

/// For each column of the prepared frame, the nearest obstacle, however low, and its depth along
/// the view direction. To aim, use sl_view_pick. The arrays last until the next sl_view_prepare.
sl_fan_rays sl_view_columns(const sl_view *view);

#ifdef __cplusplus
}
#endif
#endif
