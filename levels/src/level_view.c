// Sets up a first-person view from what a level says.
#include "level_textures.h"

#include <sightline_level_view.h>

// The view's tile numbers that are given out here start high, and leave the low ones to the game.
#define FIRST_VIEW_TILE 0x80000000U

typedef struct view_setup {
  const sl_level *level;
  sl_view *view;
  sl_level_textures textures;
  bool shows_tiles; // The caller's look leaves the walls to the level.
  uint32_t next_tile;
} view_setup;

static bool accept_status(view_setup *d, sl_status status, const char *what) {
  return sl_level_accept_status(d->textures.error, status, what);
}

static sl_color color_of(uint32_t argb) {
  sl_color color = sl_rgb(argb);
  color.a = (uint8_t)(argb >> 24);
  return color;
}

// Half way to white.
static sl_color paler(uint32_t argb) { return color_of(argb ? argb >> 1 | 0xff808080 : 0); }

static double number_of(const sl_level_marker *marker, const char *name) {
  const char *value = sl_level_find_property(marker->properties, name);
  return value ? g_ascii_strtod(value, NULL) : 0;
}

// ---- The look, materials and sprites ----

static bool choose_look(view_setup *d, const sl_level *level, const sl_scene *scene, sl_look look) {
  bool height_given = look.wall_height != SL_AUTO && (look.wall_height != 0 || look.literal);
  if (!height_given) look.wall_height = level->cell_size > 0 ? level->cell_size : SL_AUTO;
  if (!accept_status(d, sl_view_set_look(d->view, scene, &look), "the view's look")) return false;
  if (height_given) return true;
  look.wall_height = sl_view_look(d->view).wall_height;
  for (size_t i = 0; i < level->obstacle_count; i++)
    look.sky |= level->obstacles[i].base + level->obstacles[i].height > look.wall_height;
  return accept_status(d, sl_view_set_look(d->view, scene, &look), "the view's look");
}

// A tile shows its art. Where a map has none, a layer's lowest solid number has the usual walls,
// and the others take built-in textures in turn, and then tints.
static bool surface_of_tile(view_setup *d, const sl_level_obstacle *obstacle, uint32_t number,
                            sl_surface *side) {
  static const sl_texture textures[] = {SL_TEXTURE_BRICK, SL_TEXTURE_STONE,   SL_TEXTURE_WOOD,
                                        SL_TEXTURE_METAL, SL_TEXTURE_PLASTER, SL_TEXTURE_PANELS,
                                        SL_TEXTURE_TILES};
  static const uint32_t tints[] = {0xffffff, 0xffb090, 0xa0e0a0, 0xa0b8ff, 0xffe080};
  const sl_level_tile *tile = number ? sl_level_find_tile(d->level, obstacle, number) : NULL;
  if (!tile) return true;
  if (*tile->art.path) return sl_level_art_texture(&d->textures, tile->art, &side->texture);
  size_t rank = 0;
  const sl_level_tile *first = d->level->layers[obstacle->layer_index].tiles;
  for (const sl_level_tile *lower = first;
       lower < tile && rank < G_N_ELEMENTS(textures) * G_N_ELEMENTS(tints); lower++)
    rank += lower->solid;
  if (rank == 0) return true;
  side->texture = textures[rank % G_N_ELEMENTS(textures)];
  side->color = sl_rgb(tints[rank / G_N_ELEMENTS(textures) % G_N_ELEMENTS(tints)]);
  return true;
}

// The view's number for a cell. `known` holds pairs of the level's number and the view's.
static bool find_view_tile(view_setup *d, const sl_level_obstacle *grid, sl_material material,
                           uint32_t number, GHashTable *known, uint32_t *tile) {
  const uint32_t *found = g_hash_table_lookup(known, &number);
  if (found) *tile = found[1];
  if (found) return true;
  if (!surface_of_tile(d, grid, number, &material.side)) return false;
  *tile = material.side.texture == SL_TEXTURE_DEFAULT ? SL_NO_TILE : d->next_tile++;
  g_hash_table_add(known, g_memdup2((uint32_t[]){number, *tile}, 2 * sizeof number));
  return *tile == SL_NO_TILE ||
         accept_status(d, sl_view_set_tile_material(d->view, *tile, &material), "a tile");
}

static bool number_cells(view_setup *d, sl_id id, const sl_level_obstacle *grid,
                         sl_material material) {
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL);
  for (uint32_t cell = 0; cell < grid->tiles.columns * grid->tiles.rows; cell++) {
    uint32_t tile = SL_NO_TILE;
    if (grid->tiles.solid[cell] &&
        !find_view_tile(d, grid, material, sl_level_tile_at(grid, cell), known, &tile))
      return false;
    if (tile != SL_NO_TILE &&
        !accept_status(d, sl_view_set_tiles(d->view, id, cell, &tile, 1), "a grid"))
      return false;
  }
  return true;
}

static bool set_material(view_setup *d, sl_id id, const sl_level_obstacle *obstacle) {
  sl_material material = {
      .side.color = color_of(obstacle->color), .base = obstacle->base, .height = obstacle->height};
  if (!sl_level_named_texture(&d->textures, obstacle->texture, &material.side.texture))
    return false;
  // A grid's colour is mostly just its label in an editor, and often black.
  if (obstacle->is_tiles && obstacle->color && !*obstacle->texture)
    material.side = (sl_surface){SL_TEXTURE_STONE, .color = paler(obstacle->color)};
  bool by_tile =
      d->shows_tiles && obstacle->tile_numbers && !*obstacle->texture && !obstacle->color;
  if (by_tile && !obstacle->is_tiles &&
      !surface_of_tile(d, obstacle, sl_level_tile_at(obstacle, 0), &material.side))
    return false;
  bool usual =
      !material.side.texture && !obstacle->color && obstacle->base == 0 && obstacle->height == 0;
  if (!usual &&
      !accept_status(d, sl_view_set_material(d->view, id, &material), "an obstacle's height"))
    return false;
  return !by_tile || !obstacle->is_tiles || number_cells(d, id, obstacle, material);
}

static bool set_materials(view_setup *d, const sl_scene *scene) {
  for (sl_id id = sl_scene_next(scene, SL_NO_ID); id != SL_NO_ID; id = sl_scene_next(scene, id)) {
    sl_obstacle_info info;
    if (sl_scene_get(scene, id, &info) == SL_OK && info.options.user < d->level->obstacle_count &&
        !set_material(d, id, &d->level->obstacles[info.options.user]))
      return false;
  }
  return true;
}

static bool list_sprites(view_setup *d, const sl_level *level, bool unlit, sl_sprite *sprites,
                         size_t *count) {
  double wall = sl_view_look(d->view).wall_height;
  *count = 0;
  for (size_t i = 0; i < level->marker_count; i++) {
    const sl_level_marker *marker = &level->markers[i];
    const char *name = sl_level_find_property(marker->properties, "sprite");
    sl_sprite sprite = {
        .position = marker->position, .color = color_of(marker->color), .glows = marker->is_light};
    if (name) {
      sprite.base = number_of(marker, "base");
      sprite.height = number_of(marker, "height");
      if (!sl_level_named_texture(&d->textures, name, &sprite.texture)) return false;
    } else if (marker->is_light && !unlit) {
      sprite.height = 0.3 * wall;
      sprite.base = sl_view_look(d->view).light_height - sprite.height / 2;
      sprite.color = paler(marker->color);
      sprite.texture = SL_TEXTURE_LAMP;
    } else {
      continue;
    }
    sprites[(*count)++] = sprite;
  }
  return true;
}

// ---- Lights ----

sl_light sl_level_light(const sl_level_marker *marker, double wall_height) {
  sl_light light =
      sl_light_at(marker->position, isfinite(marker->range) ? marker->range : 8 * wall_height);
  double fov = number_of(marker, "fov");
  if (fov > 0) light.eye.fov = fov * SL_PI / 180;
  light.eye.angle = marker->angle;
  light.radius = wall_height / 16;
  light.samples = 16;
  return light;
}

sl_status sl_level_light_view(const sl_level *level, const sl_scene *scene, const sl_box *changed,
                              sl_view *view) {
  uint32_t count = 0;
  for (size_t i = 0; i < level->marker_count; i++) {
    const sl_level_marker *marker = &level->markers[i];
    if (!marker->is_light) continue;
    uint32_t index = count++;
    sl_light light = sl_level_light(marker, sl_view_look(view).wall_height);
    if (changed) {
      sl_shape reach = sl_circle(marker->position, light.eye.range + light.radius);
      sl_shape box = sl_rectangle(*changed);
      if (!sl_overlaps(&reach, &box)) continue;
    }
    sl_status status = sl_view_set_light(view, index, scene, &light, color_of(marker->color));
    if (status != SL_OK) return status;
  }
  return SL_OK;
}

bool sl_level_dress_view(const sl_level *level, const sl_scene *scene,
                         const sl_level_view_options *options, sl_view *view, sl_sprite *sprites,
                         size_t *sprite_count, sl_level_error *error) {
  sl_level_view_options chosen = options ? *options : (sl_level_view_options){0};
  sl_surface walls = chosen.look.walls;
  bool shows_tiles =
      walls.texture == SL_TEXTURE_DEFAULT && (chosen.look.literal || walls.color.a == 0);
  view_setup d = {level, view, sl_level_textures_for(view, error), shows_tiles, FIRST_VIEW_TILE};
  bool done = choose_look(&d, level, scene, chosen.look) && set_materials(&d, scene) &&
              list_sprites(&d, level, chosen.unlit, sprites, sprite_count) &&
              (chosen.unlit || accept_status(&d, sl_level_light_view(level, scene, NULL, view),
                                             "the level's lights"));
  sl_level_textures_free(&d.textures);
  return done;
}
