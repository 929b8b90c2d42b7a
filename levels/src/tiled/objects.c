// Objects: on object layers, in templates and as the colliders of tiles.
#include "tiled/tiled.h"

const char *sl_tiled_class(const sl_node *json) {
  const char *name = sl_text_member(json, "class"); // In 1.9 alone.
  return *name ? name : sl_text_member(json, "type");
}

// Reads XML's "x,y x,y ...". Returns how many points there are, and writes them unless NULL.
static size_t parse_points(sl_load *load, const char *text, sl_vec2 *points) {
  size_t count = 0;
  for (const char *at = sl_skip_space(text); *at; count++) {
    sl_vec2 point = {0, 0};
    const char *comma = sl_read_number(at, &point.x);
    const char *y = comma > at && *sl_skip_space(comma) == ',' ? sl_skip_space(comma) + 1 : NULL;
    const char *end = y ? sl_read_number(y, &point.y) : NULL;
    if (!y || end == y) {
      SL_MALFORMED(load, "expected a point x,y, found \"%.20s\"", at);
      return 0;
    }
    if (points) points[count] = point;
    at = sl_skip_space(end);
  }
  return count;
}

static void read_points(sl_load *load, const sl_node *list, tiled_figure *figure) {
  const char *text = sl_text_member(list, "points");
  size_t count = list->type == SL_ITEMS ? sl_item_count(list) : parse_points(load, text, NULL);
  sl_vec2 *points = sl_scratch(load, count, sizeof *points);
  if (!points || !sl_sound(load)) return;
  parse_points(load, text, points);
  for (size_t i = 0; i < sl_item_count(list); i++) {
    const sl_node *point = sl_item(list, i);
    points[i] =
        (sl_vec2){sl_number_member(load, point, "x", NAN), sl_number_member(load, point, "y", NAN)};
    if (isnan(points[i].x + points[i].y)) SL_MALFORMED(load, "point %zu needs an x and a y", i + 1);
  }
  figure->points = points;
  figure->count = count;
}

// Leaves the figure alone if the object names no form.
static void read_form(sl_load *load, const sl_node *json, tiled_figure *figure) {
  static const struct {
    const char *key;
    tiled_form form;
  } forms[] = {{"polygon", TILED_POLYGON}, {"polyline", TILED_POLYLINE}, {"ellipse", TILED_ELLIPSE},
               {"capsule", TILED_CAPSULE}, {"point", TILED_POINT},       {"text", TILED_TEXT}};
  for (size_t i = 0; i < SL_LENGTH(forms); i++) {
    const sl_node *member = sl_member(json, forms[i].key);
    if (!member || sl_as_truth(member) < 0) continue;
    figure->form = forms[i].form;
    if (figure->form >= TILED_POLYGON) read_points(load, member, figure);
    return;
  }
}

// A text object's words are its property "text", unless it has one of that name.
static void keep_words(sl_load *load, const sl_node *json, sl_traits *traits) {
  const sl_node *words = sl_member(sl_member(json, "text"), "text");
  if (!words) return;
  sl_node more = sl_object_node(words, 1);
  traits->properties =
      sl_merge_properties(load, traits->properties, sl_keep_properties(load, &more));
}

// Makes the figure the tile's image, as the object's box and flips place it.
static void place_image(const tiled_grid *grid, sl_vec2 position, tiled_object *object) {
  const tiled_art *art = &object->tile->art;
  sl_vec2 size = {object->size.x != 0 ? object->size.x : art->size.x,
                  object->size.y != 0 ? object->size.y : art->size.y};
  tiled_frame image = sl_tiled_art_frame(grid, art, object->gid, size);
  image.origin.x -= art->alignment.x * size.x;
  image.origin.y -= art->alignment.y * size.y;
  tiled_frame placed = sl_tiled_object_frame(grid, position, object->rotation, false);
  object->figure = (tiled_figure){
      .form = TILED_BOX, .frame = sl_tiled_frame_within(&placed, &image), .size = art->size};
}

bool sl_tiled_read_object(tiled_map *map, const tiled_grid *grid, const tiled_tilesets *tilesets,
                          const sl_node *json, const tiled_object *model, tiled_object *object) {
  sl_load *load = map->load;
  if (!sl_node_is(json, SL_MEMBERS)) return SL_MALFORMED(load, "expected an object");
  *object = model ? *model : (tiled_object){.figure.form = TILED_BOX};
  object->traits = sl_tiled_read_traits(map, sl_text_member(json, "name"), json);
  keep_words(load, json, &object->traits);
  if (model) sl_inherit(load, &object->traits, &model->traits);
  object->id = sl_number_member(load, json, "id", 0);
  object->rotation = sl_number_member(load, json, "rotation", object->rotation);
  object->size = (sl_vec2){sl_number_member(load, json, "width", object->size.x),
                           sl_number_member(load, json, "height", object->size.y)};
  uint32_t gid = (uint32_t)sl_whole_member(load, json, "gid", 0, INT32_MIN, UINT32_MAX);
  if (gid & SL_LEVEL_TILE_BITS && tilesets) {
    object->gid = gid;
    object->use = sl_tiled_find_use(tilesets, gid);
    object->tile = sl_tiled_find_tile(map, tilesets, gid);
  }
  read_form(load, json, &object->figure);
  sl_vec2 position = sl_vector_members(load, json, "x", "y");
  object->figure.frame = sl_tiled_object_frame(grid, position, object->rotation, true);
  object->figure.size = object->size;
  if (object->tile) place_image(grid, position, object);
  if (model && !(gid & SL_LEVEL_TILE_BITS)) object->gid = sl_tiled_gid_on_map(map, model);
  return sl_sound(load);
}
