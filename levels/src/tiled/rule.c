// What is solid when the options do not say. Each thing on a map has reasons to be. Sure reasons
// always count. The others count unless the map shows that its author meant something else by them.
#include "tiled/tiled.h"

enum {
  // Sure reasons.
  HAS_MARK = 1 << 0,
  HAS_SOLID_NAME = 1 << 1, // Its layer's or its own.
  IS_STATIC_BODY = 1 << 2,
  IS_WALL_SHAPE = 1 << 3, // A bare shape on a layer of walls, which cannot be art.
  // Art, which a collision layer or marks on tiles stand in for.
  HAS_COLLIDERS = 1 << 4,
  IS_WALL_ART = 1 << 5,
  // The ground, which is floor unless the map is seen from the side.
  IS_GROUND_SHAPE = 1 << 6,
  IS_GROUND_ART = 1 << 7,
  // The last resorts.
  IS_AREA = 1 << 8,
  IS_NAMELESS_AREA = 1 << 9,
  SURE_REASONS = HAS_MARK | HAS_SOLID_NAME | IS_STATIC_BODY | IS_WALL_SHAPE,
  GROUND_REASONS = IS_GROUND_SHAPE | IS_GROUND_ART,
  AREA_REASONS = IS_AREA | IS_NAMELESS_AREA
};

// A cell or object. `tile` is NULL for a bare shape.
typedef struct thing {
  const sl_traits *layer, *traits;
  const tiled_tile *tile;
} thing;

// Whether it is named as something whose shape is a hitbox or an area for the game's code.
static bool is_actor(thing it) {
  unsigned named = it.traits->named | it.traits->class_named | it.layer->named;
  return named & (SL_NAMED_LOGIC | SL_NAMED_ACTOR) ||
         (it.traits->named | it.traits->class_named) & SL_NAMED_START;
}

static unsigned reasons_by_name(thing it) {
  unsigned own = it.traits->named | it.traits->class_named, layer = it.layer->named;
  bool is_logic = (own | layer) & SL_NAMED_LOGIC;
  unsigned reasons = 0;
  if (layer & SL_NAMED_SOLID || (own & SL_NAMED_SOLID && !is_logic)) reasons |= HAS_SOLID_NAME;
  if (is_logic || layer & SL_NAMED_SCENERY) own = 0;
  if (layer & SL_NAMED_SCENERY) layer &= ~(unsigned)(SL_NAMED_GROUND | SL_NAMED_FLOOR);
  if ((layer | own) & SL_NAMED_WALLS) reasons |= it.tile ? IS_WALL_ART : IS_WALL_SHAPE;
  if (layer & (SL_NAMED_GROUND | SL_NAMED_FLOOR) && it.tile) reasons |= IS_GROUND_ART;
  if ((layer | own) & SL_NAMED_GROUND && !it.tile) reasons |= IS_GROUND_SHAPE;
  if (layer & SL_NAMED_FLOOR && !it.tile) reasons |= IS_GROUND_ART;
  if (it.tile || is_actor(it) || layer & SL_NAMED_SCENERY) return reasons;
  if ((layer | own) & (SL_NAMED_LIGHT | SL_NAMED_PASSABLE)) return reasons;
  return reasons | IS_AREA | (*it.traits->name || *it.traits->class_name ? 0 : IS_NAMELESS_AREA);
}

static bool is_seen_from_above(const tiled_map *map) {
  return map->grid.orientation != TILED_ORTHOGONAL && map->grid.orientation != TILED_OBLIQUE;
}

// From above, the ground is what is walked on. To mark its layer only turns on its tiles' shapes.
static bool is_plain_floor(const tiled_map *map, thing it) {
  return is_seen_from_above(map) && it.layer->named & (SL_NAMED_GROUND | SL_NAMED_FLOOR) &&
         !(it.layer->named & SL_NAMED_BLOCKING) && it.tile && !it.tile->collider_count &&
         !it.traits->marked;
}

static unsigned reasons_of(const tiled_map *map, thing it) {
  if (sl_tiled_is_open(it.traits) || it.layer->marked < 0 || is_plain_floor(map, it)) return 0;
  unsigned reasons = reasons_by_name(it);
  if (it.traits->marked || it.layer->marked) reasons |= HAS_MARK;
  if (it.tile && it.tile->collider_count && !is_actor(it)) reasons |= HAS_COLLIDERS;
  if ((it.traits->static_body ? it.traits->static_body : it.layer->static_body) > 0)
    reasons |= IS_STATIC_BODY;
  return reasons;
}

static bool is_solid(const tiled_map *map, const tiled_layer *layer, thing it) {
  if (sl_options_choose(map->load)) return sl_is_chosen(map->load, it.layer, it.traits);
  return reasons_of(map, it) & layer->reasons;
}

bool sl_tiled_object_is_solid(const tiled_map *map, const tiled_layer *layer,
                              const tiled_object *object) {
  return sl_tiled_figure_blocks(&object->figure) &&
         is_solid(map, layer, (thing){&layer->traits, &object->traits, object->tile});
}

// ---- Surveys ----

// What the things on one layer have.
typedef struct layer_survey {
  unsigned taken, left; // The reasons of those that are solid so far, and of the others.
  bool has_solid;
  bool has_unmarked;      // Something is left that does not say that it should be.
  bool has_marked_tiles;  // A tile itself says that it is solid.
  bool has_markable;      // A tile is from a tileset that has marks.
  const char *mark;       // The name of a property that marks something as solid.
  const char *missing;    // A tileset that something here is from.
  bool has_solid_missing; // That thing is solid.
} layer_survey;

static void survey_thing(const tiled_map *map, const tiled_layer *layer, thing it,
                         layer_survey *survey) {
  unsigned reasons = reasons_of(map, it);
  bool solid = is_solid(map, layer, it);
  if (solid) survey->taken |= reasons & layer->reasons;
  else survey->left |= reasons;
  survey->has_solid |= solid;
  survey->has_unmarked |= !solid && !it.traits->marked && !it.layer->marked;
  if (reasons & HAS_MARK) survey->mark = it.traits->marked ? it.traits->mark : it.layer->mark;
  const tiled_tileset *tileset = it.tile ? it.tile->tileset : NULL;
  if (!tileset) return;
  survey->has_marked_tiles |= it.tile->traits.marked > 0;
  survey->has_markable |= tileset->has_marks;
  if (tileset->missing_path && !survey->has_solid_missing) {
    survey->missing = tileset->missing_path;
    survey->has_solid_missing = solid;
  }
}

static layer_survey survey_layer(const tiled_map *map, const tiled_layer *layer) {
  layer_survey survey = {0};
  for (size_t i = 0; i < layer->cells.kind_count; i++) {
    uint32_t gid = layer->cells.kinds[i].number;
    if (!(gid & SL_LEVEL_TILE_BITS)) continue;
    const tiled_tile *tile = sl_tiled_find_tile(map, &map->tilesets, gid);
    survey_thing(map, layer, (thing){&layer->traits, &tile->traits, tile}, &survey);
  }
  for (size_t i = 0; i < layer->object_count; i++) {
    const tiled_object *object = &layer->objects[i];
    if (sl_tiled_figure_blocks(&object->figure))
      survey_thing(map, layer, (thing){&layer->traits, &object->traits, object->tile}, &survey);
  }
  return survey;
}

// How a map's author has said what is solid.
typedef struct map_survey {
  bool has_collision_layer;
  bool has_marked_tiles;
  bool has_solid_ground;  // It is seen from the side, and its layers of ground are terrain.
  bool is_ground_guessed; // Only the layout of their cells says so.
  bool has_solid_layer;   // Any layer is solid as a whole, or by what its tiles say.
  bool has_solid_thing;   // At least some object is.
} map_survey;

static map_survey survey_map(const tiled_map *map) {
  map_survey all = {0};
  bool has_platforms = false;
  unsigned reasons = 0;
  for (size_t i = 0; i < map->layers.count; i++) {
    const tiled_layer *layer = &map->layers.items[i];
    layer_survey survey = survey_layer(map, layer);
    unsigned named = survey.left ? layer->traits.named : 0;
    bool is_marked = survey.left && layer->traits.marked > 0;
    all.has_collision_layer |= survey.left && sl_tiled_is_collision_layer(&layer->traits);
    all.has_marked_tiles |= survey.has_marked_tiles && layer->cells.kind_count > 0;
    has_platforms |= (named & SL_NAMED_PLATFORM) != 0;
    reasons |= survey.left;
    bool has_solid = survey.left & (SURE_REASONS | HAS_COLLIDERS | IS_WALL_ART);
    all.has_solid_layer |=
        is_marked || named & SL_NAMED_BLOCKING || (has_solid && layer->cells.kind_count > 0);
    all.has_solid_thing |= has_solid;
  }
  tiled_ground ground = sl_tiled_judge_ground(map);
  // Shapes or marks are more likely to be what the author meant the player to stand on.
  all.is_ground_guessed =
      !has_platforms && ground == TILED_GROUND_TERRAIN &&
      !(reasons & (SURE_REASONS | HAS_COLLIDERS | IS_GROUND_SHAPE | IS_NAMELESS_AREA));
  all.has_solid_ground = all.is_ground_guessed || (has_platforms && ground != TILED_GROUND_FLOOR);
  all.has_solid_thing |= all.is_ground_guessed;
  return all;
}

// ---- Deciding ----

// `world` is what any of the maps has.
static unsigned choose_reasons(const layer_survey *layer, const map_survey *map,
                               const map_survey *world) {
  unsigned reasons = SURE_REASONS;
  // Where some tiles of a tileset are marked, its others were left unmarked on purpose.
  bool is_art = map->has_collision_layer || (map->has_marked_tiles && layer->has_markable);
  if (!is_art) reasons |= HAS_COLLIDERS | IS_WALL_ART | (map->has_solid_ground ? IS_GROUND_ART : 0);
  if (map->has_solid_thing) reasons |= IS_GROUND_SHAPE;
  if (!world->has_solid_thing) reasons |= IS_AREA;
  // A door or two that are marked say nothing of the bare shapes on other layers.
  else if (!world->has_solid_layer && !(layer->left & reasons)) reasons |= IS_NAMELESS_AREA;
  return reasons;
}

bool sl_tiled_is_surely_solid(const tiled_map *map, const tiled_layer *layer) {
  layer_survey own = survey_layer(map, layer);
  if (sl_options_choose(map->load)) return own.has_solid;
  // The map on which the fewest reasons would count.
  const map_survey strictest = {.has_collision_layer = map->may_have_collision_layer,
                                .has_marked_tiles = true};
  const map_survey world = {.has_solid_layer = true, .has_solid_thing = true};
  return own.left & choose_reasons(&own, &strictest, &world);
}

static void choose_all_reasons(tiled_map *maps, size_t count) {
  map_survey world = {0};
  for (size_t i = 0; i < count; i++) {
    map_survey survey = survey_map(&maps[i]);
    world.has_solid_layer |= survey.has_solid_layer;
    world.has_solid_thing |= survey.has_solid_thing;
  }
  for (tiled_map *map = maps; map < maps + count; map++) {
    map_survey survey = survey_map(map);
    if (survey.is_ground_guessed)
      sl_warn(map->load, "The ground lies along the bottom, so it is taken as solid, as in a game "
                         "seen from the side. Choose with --layer or --property.");
    for (size_t i = 0; i < map->layers.count; i++) {
      layer_survey own = survey_layer(map, &map->layers.items[i]);
      map->layers.items[i].reasons = choose_reasons(&own, &survey, &world);
    }
  }
}

static void judge_cells(const tiled_map *map, tiled_layer *layer) {
  for (size_t i = 0; i < layer->cells.kind_count; i++) {
    sl_cell_kind *kind = &layer->cells.kinds[i];
    if (!(kind->number & SL_LEVEL_TILE_BITS)) continue;
    const tiled_tile *tile = sl_tiled_find_tile(map, &map->tilesets, kind->number);
    kind->solid = is_solid(map, layer, (thing){&layer->traits, &tile->traits, tile});
    kind->label = sl_label_of(&layer->traits, &tile->traits);
    kind->art = sl_tiled_find_art(map, kind->number);
  }
}

// ---- Telling the user ----

typedef struct verdict {
  unsigned taken;
  const char *mark;
  sl_names layers, guessed_layers;
  sl_table listed, listed_guessed;
} verdict;

static void warn_of_doubts(sl_load *load, const tiled_layer *layer, const layer_survey *survey) {
  const char *name = layer->traits.name;
  if (layer->traits.named & SL_NAMED_WALLS && survey->has_unmarked)
    sl_warn(load,
            "%s layer \"%.80s\" is not marked as solid, and blocks nothing. To take all of a "
            "layer, give --layer.",
            survey->taken ? "Part of" : "The", name);
  else if (survey->left & HAS_COLLIDERS)
    sl_warn(load,
            "Layer \"%.80s\" has tiles with collision shapes that are not marked as solid, and "
            "block nothing. Choose with --layer or --property.",
            name);
  if (layer->traits.named & SL_NAMED_SCENERY && survey->taken &&
      !(layer->traits.named & SL_NAMED_SOLID))
    sl_warn(load,
            "Layer \"%.80s\" has solid things on it. If it is only scenery, choose the others with "
            "--layer.",
            name);
}

static void record_layer(sl_load *load, const tiled_layer *layer, const layer_survey *survey,
                         verdict *all) {
  warn_of_doubts(load, layer, survey);
  all->taken |= survey->taken;
  if (survey->mark) all->mark = survey->mark;
  if (survey->taken) sl_list_once(load, &all->layers, &all->listed, layer->traits.name);
  if (survey->taken & AREA_REASONS)
    sl_list_once(load, &all->guessed_layers, &all->listed_guessed, layer->traits.name);
}

static void describe_rule(sl_load *load, const verdict *all) {
  const struct {
    unsigned reasons;
    const char *phrase;
  } phrases[] = {{HAS_MARK, sl_keep_format(load, "what its \"%s\" property marks", all->mark)},
                 {HAS_SOLID_NAME, "layers, objects and classes named as solid"},
                 {HAS_COLLIDERS, "tiles with collision shapes"},
                 {IS_WALL_SHAPE | IS_WALL_ART, "what is named as walls, obstacles or platforms"},
                 {GROUND_REASONS, "the ground"},
                 {IS_STATIC_BODY, "static physics bodies"},
                 {AREA_REASONS, "area objects and polylines"}};
  const char *rule = "";
  for (size_t i = 0; i < SL_LENGTH(phrases); i++) {
    if (all->taken & phrases[i].reasons)
      rule = sl_keep_format(load, "%s%s%s", rule, *rule ? "; and " : "", phrases[i].phrase);
  }
  const char *names = sl_name_list(load, all->layers.items, all->layers.count);
  if (*rule) load->level->rule = sl_keep_format(load, "%s (on %s)", rule, names);
  if (all->taken & AREA_REASONS)
    sl_warn(load,
            "Nothing is marked as solid on %s, so area objects and polylines there are taken. "
            "Choose with --layer or --property.",
            sl_name_list(load, all->guessed_layers.items, all->guessed_layers.count));
}

// A missing tileset is needed if its tiles' marks or shapes might be what makes the walls. They are
// not if the walls are known to be elsewhere, or on a layer that is there only to say where they
// are.
static bool needs_tileset(const sl_load *load, const tiled_layer *layer, const layer_survey *survey,
                          bool has_walls_elsewhere) {
  const sl_traits *traits = &layer->traits;
  if (sl_options_choose(load))
    return load->options.property_count && (!load->options.layer_count || traits->on_chosen_layer);
  if (survey->has_solid_missing) return traits->marked <= 0 && !(traits->named & SL_NAMED_SOLID);
  return layer->cells.kind_count > 0 && !has_walls_elsewhere;
}

static bool check_missing_tileset(tiled_map *map, const tiled_layer *layer,
                                  const layer_survey *survey, bool has_walls_elsewhere) {
  if (!survey->missing || !needs_tileset(map->load, layer, survey, has_walls_elsewhere))
    return true;
  map->load->file = map->file;
  sl_clear_place(map->load);
  return sl_fail(
      map->load, SL_LEVEL_IO,
      "its tileset \"%s\" is missing. To do without it, choose whole layers with --layer.",
      survey->missing);
}

static bool has_solid_named_layer(const tiled_map *map) {
  for (size_t i = 0; i < map->layers.count; i++) {
    const tiled_layer *layer = &map->layers.items[i];
    bool is_named = layer->traits.marked > 0 || layer->traits.named & SL_NAMED_BLOCKING;
    if (is_named && survey_layer(map, layer).taken) return true;
  }
  return false;
}

bool sl_tiled_choose_rule(tiled_map *maps, size_t count) {
  sl_load *load = maps->load;
  if (!sl_options_choose(load)) choose_all_reasons(maps, count);
  verdict all = {.mark = ""};
  for (tiled_map *map = maps; map < maps + count; map++) {
    bool has_walls = has_solid_named_layer(map);
    for (size_t i = 0; i < map->layers.count; i++) {
      tiled_layer *layer = &map->layers.items[i];
      layer_survey survey = survey_layer(map, layer);
      if (!check_missing_tileset(map, layer, &survey, has_walls)) return false;
      if (!sl_options_choose(load)) record_layer(load, layer, &survey, &all);
      judge_cells(map, layer);
    }
  }
  describe_rule(load, &all);
  return sl_sound(load);
}
