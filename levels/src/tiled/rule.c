// What is solid when the options do not say. Each thing on the map has reasons to be; the first of
// three rules that any of them meets is the map's.
#include "tiled/tiled.h"

enum {
  HAS_MARK = 1,
  HAS_SOLID_NAME = 2,
  HAS_COLLIDERS = 4,
  IS_ON_WALL_LAYER = 8,
  IS_STATIC_BODY = 16,
  IS_AREA = 32
};

static const unsigned rules[] = {HAS_MARK | HAS_SOLID_NAME,
                                 HAS_COLLIDERS | IS_ON_WALL_LAYER | IS_STATIC_BODY, IS_AREA};

// `tile` is NULL for a plain object.
static unsigned reasons_of(const sl_traits *layer, const sl_traits *thing, const tiled_tile *tile) {
  if (thing->marked < 0 || layer->marked < 0) return 0;
  unsigned reasons = tile ? 0 : IS_AREA;
  if (thing->marked || layer->marked) reasons |= HAS_MARK;
  if ((thing->named | thing->class_named | layer->named) & SL_NAMED_SOLID)
    reasons |= HAS_SOLID_NAME;
  if (tile && tile->collider_count) reasons |= HAS_COLLIDERS;
  if (layer->named & SL_NAMED_WALL && !(layer->named & SL_NAMED_SCENERY))
    reasons |= IS_ON_WALL_LAYER;
  if ((thing->static_body ? thing->static_body : layer->static_body) > 0) reasons |= IS_STATIC_BODY;
  return reasons;
}

static bool is_solid(const tiled_map *map, const tiled_layer *layer, const sl_traits *thing,
                     const tiled_tile *tile) {
  if (sl_options_choose(map->load)) return sl_is_chosen(map->load, &layer->traits, thing);
  return reasons_of(&layer->traits, thing, tile) & map->rule;
}

bool sl_tiled_tile_is_solid(const tiled_map *map, const tiled_layer *layer,
                            const tiled_tile *tile) {
  return is_solid(map, layer, &tile->traits, tile);
}

bool sl_tiled_object_is_solid(const tiled_map *map, const tiled_layer *layer,
                              const tiled_object *object) {
  return sl_tiled_figure_blocks(&object->figure) &&
         is_solid(map, layer, &object->traits, object->tile);
}

// What the things on one layer have, with regard to a rule.
typedef struct layer_survey {
  unsigned rule;
  unsigned taken, left; // The reasons of those that meet the rule, and of those that do not.
  bool has_unmarked;    // Something is left that does not say that it should be.
  const char *mark;     // The name of a property that marks something as solid.
} layer_survey;

static void survey_thing(layer_survey *survey, const sl_traits *layer, const sl_traits *thing,
                         const tiled_tile *tile) {
  unsigned reasons = reasons_of(layer, thing, tile);
  if (reasons & survey->rule) survey->taken |= reasons;
  else survey->left |= reasons;
  survey->has_unmarked |= !(reasons & survey->rule) && !thing->marked && !layer->marked;
  if (reasons & HAS_MARK) survey->mark = thing->marked ? thing->mark : layer->mark;
}

static layer_survey survey_layer(const tiled_map *map, const tiled_layer *layer, unsigned rule) {
  layer_survey survey = {.rule = rule};
  for (size_t i = 0; i < layer->cells.kind_count; i++) {
    uint32_t gid = layer->cells.kinds[i].value;
    if (!(gid & TILED_ID_BITS)) continue;
    const tiled_tile *tile = sl_tiled_find_tile(map, &map->tilesets, gid);
    survey_thing(&survey, &layer->traits, &tile->traits, tile);
  }
  for (size_t i = 0; i < layer->object_count; i++) {
    const tiled_object *object = &layer->objects[i];
    if (sl_tiled_figure_blocks(&object->figure))
      survey_thing(&survey, &layer->traits, &object->traits, object->tile);
  }
  return survey;
}

static void warn_of_doubts(sl_load *load, const tiled_layer *layer, const layer_survey *survey) {
  const char *name = layer->traits.name;
  if (layer->traits.named & SL_NAMED_WALL && survey->has_unmarked)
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

static const char *describe_rule(sl_load *load, unsigned reasons, const char *mark) {
  const char *const phrases[] = {sl_keep_format(load, "what has a true \"%s\" property", mark),
                                 "layers, objects and classes named as solid",
                                 "tiles with collision shapes",
                                 "layers named as walls, obstacles or platforms",
                                 "static physics bodies",
                                 "every area object and polyline"};
  const char *rule = "";
  for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++) {
    if (reasons >> i & 1)
      rule = sl_keep_format(load, "%s%s%s", rule, *rule ? "; and " : "", phrases[i]);
  }
  return rule;
}

void sl_tiled_choose_rule(tiled_map *map) {
  sl_load *load = map->load;
  if (sl_options_choose(load)) return;
  const tiled_layer *layers = (const tiled_layer *)map->layers->data;
  unsigned present = 0;
  for (size_t i = 0; i < map->layers->len; i++) present |= survey_layer(map, &layers[i], 0).left;
  for (size_t i = 0; i < G_N_ELEMENTS(rules) && !map->rule; i++) map->rule = rules[i] & present;
  if (!map->rule) return;
  const char *mark = "";
  GPtrArray *taken = g_ptr_array_new();
  for (size_t i = 0; i < map->layers->len; i++) {
    layer_survey survey = survey_layer(map, &layers[i], map->rule);
    warn_of_doubts(load, &layers[i], &survey);
    if (survey.mark) mark = survey.mark;
    if (survey.taken) g_ptr_array_add(taken, (void *)layers[i].traits.name);
  }
  const char *names = sl_name_list(load, (const char *const *)taken->pdata, taken->len);
  load->store->level.rule =
      sl_keep_format(load, "%s (on %s)", describe_rule(load, map->rule, mark), names);
  if (map->rule == IS_AREA)
    sl_warn(load,
            "Nothing is marked as solid, so every area object and polyline is taken, on %s. Choose "
            "with --layer or --property.",
            names);
  g_ptr_array_unref(taken);
}
