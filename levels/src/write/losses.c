// What each format cannot hold of a level.
#include "write/write.h"

typedef struct loss {
  bool is_lost;
  const char *name;
} loss;

static bool list_losses(const loss *losses, size_t count, char *text, size_t capacity) {
  g_autoptr(GString) list = g_string_new("");
  for (size_t i = 0; i < count; i++) {
    if (losses[i].is_lost)
      g_string_append_printf(list, "%s%s", list->len ? ", " : "", losses[i].name);
  }
  if (capacity) g_strlcpy(text, list->str, capacity);
  return list->len > 0;
}

static char *name_members(const sl_level *level) {
  return level->dropped_members ? g_strconcat("members ", level->dropped_members, NULL) : NULL;
}

// Ids from databases may have 64 bits, and numbers are read as doubles.
static bool is_rounded(const char *json) {
  double number = 0;
  sl_read_number(json, &number);
  return fabs(number) >= 0x1p53 && fabs(number) <= 0x1p64;
}

static bool has_rounded_value(sl_level_properties list) {
  for (size_t i = 0; i < list.count; i++) {
    if (list.items[i].is_json && is_rounded(list.items[i].value)) return true;
  }
  return false;
}

static bool has_rounded_numbers(const sl_level *level) {
  for (size_t i = 0; i < level->object_count; i++) {
    const sl_level_object *object = &level->objects[i];
    if (object->id_is_number && is_rounded(object->id)) return true;
    if (has_rounded_value(object->properties) || has_rounded_value(object->foreign_members))
      return true;
  }
  return has_rounded_value(level->properties) || has_rounded_value(level->foreign_members);
}

bool sl_level_geojson_losses(const sl_level *level, char *text, size_t capacity) {
  g_autofree char *members = name_members(level);
  const loss losses[] = {{level->picture != NULL, "picture"},
                         {level->dropped_z, "Z coordinates"},
                         {has_rounded_numbers(level), "last digits of whole numbers past 2^53"},
                         {members != NULL, members}};
  return list_losses(losses, SL_LENGTH(losses), text, capacity);
}

// What any of a level's obstacles, objects or layers has.
typedef struct contents {
  bool names, classes, ids, properties, layers, heights, colors, textures, circles, grids, rooms;
  bool one_way, moving, open_objects, tiles, foreign_members;
} contents;

static void add_obstacle(contents *has, const sl_level_obstacle *o) {
  has->names |= *o->name != '\0';
  has->properties |= o->properties.count > 0;
  has->layers |= *o->layer || o->options.layers;
  has->heights |= o->height != 0 || o->base != 0;
  has->colors |= o->color != 0;
  has->textures |= *o->texture != '\0';
  has->circles |= !o->is_tiles && o->shape.kind == SL_CIRCLE;
  has->grids |= o->is_tiles;
  has->rooms |= o->options.room;
  has->one_way |= o->options.one_way;
  has->moving |= o->options.moving;
}

static contents contents_of(const sl_level *level) {
  contents has = {.properties = level->properties.count > 0,
                  .foreign_members = level->foreign_members.count > 0 || level->dropped_members};
  for (size_t i = 0; i < level->obstacle_count; i++) add_obstacle(&has, &level->obstacles[i]);
  size_t open_count = 0;
  for (size_t i = 0; i < level->object_count; i++) {
    const sl_level_object *object = &level->objects[i];
    has.classes |= *object->class_name != '\0';
    has.ids |= *object->id != '\0';
    has.properties |= object->properties.count > 0;
    has.foreign_members |= object->foreign_members.count > 0;
    open_count += !object->solid;
  }
  has.open_objects = open_count > level->marker_count;
  for (size_t i = 0; i < level->marker_count && level->object_count > 0; i++)
    has.open_objects |= level->objects[level->markers[i].object].shape.kind != SL_POINT;
  for (size_t i = 0; i < level->layer_count; i++) has.tiles |= level->layers[i].tile_count > 0;
  return has;
}

bool sl_level_wkt_losses(const sl_level *level, char *text, size_t capacity) {
  contents has = contents_of(level);
  const loss losses[] = {{level->marker_count > 0, "markers"},
                         {has.open_objects, "shapes that are not solid"},
                         {has.names, "names"},
                         {has.classes, "classes"},
                         {has.ids, "ids"},
                         {has.properties, "properties"},
                         {has.layers, "layers"},
                         {has.heights, "heights"},
                         {has.colors, "colours"},
                         {has.textures, "textures"},
                         {has.circles, "true circles (they become polygons)"},
                         {has.grids, "tile grids (they become polygons)"},
                         {has.tiles, "tile numbers"},
                         {has.rooms, "rooms (they become solid inside)"},
                         {has.one_way, "one-way walls (they block both ways)"},
                         {has.moving, "which obstacles move"},
                         {level->projection.geographic, "projection (its degrees read as flat)"},
                         {level->picture != NULL, "picture"},
                         {level->dropped_z, "Z coordinates"},
                         {has.foreign_members, "foreign members"}};
  return list_losses(losses, SL_LENGTH(losses), text, capacity);
}
