// A project's worlds and levels, and the files that they may be saved in.
#include "formats/formats.h"
#include "ldtk/ldtk.h"
#include "load/world.h"

typedef struct ldtk_level {
  const sl_node *json, *world;
} ldtk_level;

typedef SL_LIST(ldtk_level) level_list;

bool sl_is_ldtk(const sl_node *root) {
  return sl_has_member(root, "layerInstances") || sl_member(root, "worlds") ||
         (sl_member(root, "levels") && (sl_member(root, "defs") || sl_member(root, "jsonVersion")));
}

// A linear world gives its levels no position. They are taken to lie end to end.
static sl_level_place place_of(sl_load *load, ldtk_level level, sl_vec2 *next) {
  sl_level_place place = {.position = sl_vector_members(load, level.json, "worldX", "worldY")};
  place.size = sl_vector_members(load, level.json, "pxWid", "pxHei");
  place.depth = (int32_t)sl_whole_member(load, level.json, "worldDepth", 0, INT32_MIN, INT32_MAX);
  if (sl_same(place.position, (sl_vec2){-1, -1})) place.position = *next;
  if (sl_member_is(level.world, "worldLayout", "LinearHorizontal")) next->x += place.size.x;
  if (sl_member_is(level.world, "worldLayout", "LinearVertical")) next->y += place.size.y;
  return place;
}

// `prefix` names the levels' world.
static void list_levels(sl_load *load, const sl_node *world, const sl_node *levels,
                        const char *prefix, level_list *found) {
  sl_vec2 next = {0, 0};
  for (size_t i = 0; i < sl_item_count(levels) && sl_spend(load, world->count, 1); i++) {
    ldtk_level level = {sl_item(levels, i), world};
    const char *name = sl_keep_format(load, "%.200s%s%s", prefix, *prefix ? "/" : "",
                                      sl_text_member(level.json, "identifier"));
    sl_note_file(load, sl_text_member(level.json, "externalRelPath"));
    sl_note_file(load, sl_text_member(level.json, "bgRelPath"));
    if (!sl_list_level(load, name, place_of(load, level, &next)) || !SL_PUSH(load, *found, level))
      return;
  }
}

static size_t choose_level(sl_load *load, const level_list *levels) {
  const char *wanted = load->options.level;
  if (!wanted && levels->count > 1 && !load->options.in_world)
    sl_warn(load, "This is the first of %zu levels. Choose with --level: %s.", levels->count,
            sl_level_list(load));
  if (!wanted) return 0;
  for (size_t i = 0; *wanted && i < levels->count; i++) {
    if (sl_member_is(levels->items[i].json, "iid", wanted)) return i;
  }
  return sl_find_listed_level(load);
}

// The levels of NAME.ldtk are saved in the folder NAME beside it, without the names of their
// values. On success the project is load->file.
static const sl_node *find_project(sl_load *load) {
  const char *folder = sl_host_canonical_path(load, sl_resolve_path(load, "."));
  size_t length = strlen(folder);
  const char *path = sl_keep_format(load, "%.*s.ldtk",
                                    (int)length - (length && folder[length - 1] == '/'), folder);
  if (sl_find_file(load, path) == SL_FILE_READY) return sl_follow_json(load, path, "project");
  sl_warn(load,
          "Its project \"%s\" is missing, so water and ladders cannot be told from walls. To "
          "choose, give --property for each number.",
          path);
  return NULL;
}

static bool read_level(ldtk_reader *reader, const sl_node *json, size_t index) {
  sl_load *load = reader->load;
  const char *name = load->level_names.items[index];
  const char *path = sl_text_member(json, "externalRelPath");
  sl_set_place(load, "level \"%.80s\"", name);
  if (!sl_member(json, "layerInstances") && *path)
    json = sl_follow_json(load, sl_resolve_path(load, path), "level file");
  if (!json || load->is_waiting) return sl_sound(load);
  const sl_node *layers = sl_array_member(load, json, "layerInstances");
  if (!layers)
    return SL_MALFORMED(load, "expected an LDtk level, but it has no \"layerInstances\"");
  if (load->level->name == name) {
    sl_node fields = sl_ldtk_fields(reader, json);
    load->level->properties = sl_keep_properties(load, &fields);
  }
  sl_vec2 origin = load->level_places.items[index].position;
  return sl_ldtk_read_layers(reader, layers, name,
                             load->options.in_world ? origin : (sl_vec2){0, 0});
}

static void list_all_levels(sl_load *load, const sl_node *root, level_list *levels) {
  sl_node lone = {.type = SL_ITEMS, .count = 1, .children = root};
  bool is_lone = sl_has_member(root, "layerInstances");
  list_levels(load, root, is_lone ? &lone : sl_array_member(load, root, "levels"), "", levels);
  const sl_node *worlds = sl_array_member(load, root, "worlds");
  for (size_t i = 0; i < sl_item_count(worlds); i++) {
    const sl_node *world = sl_item(worlds, i);
    const char *prefix = worlds->count > 1 ? sl_text_member(world, "identifier") : "";
    list_levels(load, world, sl_array_member(load, world, "levels"), prefix, levels);
  }
}

static bool is_beside_first(const sl_load *load, const level_list *levels, size_t index) {
  const sl_level_place *places = load->level_places.items;
  return levels->items[index].world == levels->items->world && places[index].depth == places->depth;
}

// A few tiles can stand for a huge layer, so too many cells are refused before any is filled.
static void read_world(ldtk_reader *reader, const level_list *levels) {
  sl_load *load = reader->load;
  const char *file = load->file;
  double cells = 0;
  for (size_t i = 0; i < levels->count; i++) {
    if (is_beside_first(load, levels, i))
      cells += sl_ldtk_count_cells(sl_member(levels->items[i].json, "layerInstances"));
  }
  sl_can_read_cells(load, cells);
  for (size_t i = 0; i < levels->count && sl_sound(load); i++) {
    load->file = file;
    if (is_beside_first(load, levels, i)) read_level(reader, levels->items[i].json, i);
  }
}

bool sl_read_ldtk(sl_load *load, const sl_node *root) {
  load->level->format = "LDtk";
  load->dialect = SL_EDITOR_DIALECT;
  const char *file = load->file;
  level_list levels = {0};
  list_all_levels(load, root, &levels);
  if (levels.count == 0) return SL_MALFORMED(load, "the LDtk project has no levels");
  size_t chosen = sl_sound(load) ? choose_level(load, &levels) : 0;
  if (!sl_sound(load)) return false;
  const sl_node *project = sl_has_member(root, "layerInstances") ? find_project(load) : root;
  ldtk_reader reader = sl_ldtk_begin(load, sl_member(project, "defs"));
  if (!sl_sound(load)) return false;
  load->file = file;
  if (load->options.in_world && !load->options.level && levels.count > 1) {
    read_world(&reader, &levels);
  } else {
    sl_name_level(load, chosen);
    read_level(&reader, levels.items[chosen].json, chosen);
  }
  sl_ldtk_describe_rule(&reader);
  return sl_sound(load);
}
