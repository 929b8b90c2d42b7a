// Custom properties, and the project whose classes give them defaults. A map does not name its
// project, so that is looked for in the map's folder and above, once a class is met.
#include "tiled/tiled.h"

enum { FOLDERS_SEARCHED = 8 };

typedef struct tiled_class {
  const sl_node *json;
  bool is_expanding; // Its defaults are being worked out, so a member of this class is a loop.
  bool is_expanded, has_traits;
  sl_node defaults;
  sl_traits traits;
} tiled_class;

// ---- Finding the project ----

static bool read_classes(tiled_map *map, const sl_node *root) {
  sl_load *load = map->load;
  // Tiled also exports just this array.
  const sl_node *types =
      root->type == SL_ITEMS ? root : sl_array_member(load, root, "propertyTypes");
  for (size_t i = 0; i < sl_item_count(types); i++) {
    const sl_node *json = sl_item(types, i);
    if (!sl_member_is(json, "type", "class")) continue;
    tiled_class *type = sl_scratch(load, 1, sizeof *type);
    if (!type) return false;
    type->json = json;
    const char *name = sl_keep_text(load, sl_text_member(json, "name"));
    sl_table_put(load, &map->project->classes, sl_address_key(name), type);
  }
  map->project->path = load->file;
  return sl_sound(load);
}

// Whether one of the folders of the project in load->file holds the map.
static bool includes_map(tiled_map *map, const sl_node *root) {
  sl_load *load = map->load;
  const char *file = sl_host_canonical_path(load, map->project->first_file);
  const sl_node *folders = sl_member(root, "folders");
  for (size_t i = 0; i < sl_item_count(folders); i++) {
    const char *name = sl_as_text(load, sl_item(folders, i));
    const char *folder = sl_host_canonical_path(load, sl_resolve_path(load, name));
    size_t length = strlen(folder);
    if (length && strncmp(file, folder, length) == 0 &&
        (file[length] == '/' || folder[length - 1] == '/'))
      return true;
  }
  return sl_item_count(folders) == 0;
}

// Takes the first project by name that includes the map. One beside the map always does.
static bool search_folder(tiled_map *map, const char *steps) {
  sl_load *load = map->load;
  const char *start = map->project->first_file;
  sl_names names = {0};
  const char *folder = sl_host_resolve_path(load, start, steps);
  bool is_beside = strcmp(steps, ".") == 0;
  if (!sl_host_list_folder(load, sl_host_canonical_path(load, folder), ".tiled-project", &names) &&
      is_beside)
    sl_warn(load, "Its folder cannot be searched for a Tiled project. If one gives its classes "
                  "their properties, name it with --project.");
  sl_sort_names(&names);
  for (size_t i = 0; i < names.count && sl_sound(load); i++) {
    if (sl_starts_with(names.items[i], "._")) continue; // macOS keeps a file's attributes there.
    const char *path =
        sl_host_resolve_path(load, start, sl_keep_format(load, "%s/%s", steps, names.items[i]));
    if (sl_find_file(load, path) != SL_FILE_READY) continue;
    const sl_node *root = sl_follow_json(load, path, "project");
    if (root && (is_beside || includes_map(map, root))) return read_classes(map, root);
  }
  return false;
}

static void find_project(tiled_map *map) {
  sl_load *load = map->load;
  const char *file = load->file;
  const char *place = sl_scratch_text(load, load->place, strlen(load->place));
  map->project->path = "";
  if (load->options.project) {
    const char *path = sl_keep_text(load, load->options.project);
    const sl_node *root = sl_follow_json(load, path, "project");
    if (root) read_classes(map, root);
  } else {
    const char *steps = ".";
    for (int i = 0; i < FOLDERS_SEARCHED && !search_folder(map, steps) && sl_sound(load); i++)
      steps = i ? sl_keep_format(load, "%s/..", steps) : "..";
  }
  load->file = file;
  sl_set_place(load, "%s", place);
}

static tiled_class *find_class(tiled_map *map, const char *name) {
  if (!*name) return NULL;
  if (!map->project->path) find_project(map);
  uint64_t key = sl_address_key(sl_keep_text(map->load, name));
  return sl_table_get(map->load, &map->project->classes, key);
}

// ---- Values ----

// A list's items are typed as properties are, and plain values are wanted.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_LEVEL_MAX_NESTING.
static sl_node plain_value(sl_load *load, sl_node value) {
  size_t count = sl_item_count(&value);
  sl_node *items = count ? sl_scratch(load, count, sizeof *items) : NULL;
  if (!items) return value;
  for (size_t i = 0; i < count; i++) {
    const sl_node *inner = sl_member(&value.children[i], "value");
    items[i] = plain_value(load, inner ? *inner : value.children[i]);
  }
  value.children = items;
  return value;
}

sl_node sl_tiled_plain_properties(sl_load *load, const sl_node *list) {
  sl_node object = sl_pairs_to_object(load, list, "name", "value");
  sl_node *members = (sl_node *)object.children;
  for (size_t i = 0; i < object.count; i++) members[i] = plain_value(load, members[i]);
  return object;
}

// The defaults with the given members in their places, at every depth.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than `given`.
static sl_node overlay(sl_load *load, sl_node given, const sl_node *defaults) {
  size_t known = sl_member_count(defaults);
  if (given.type != SL_MEMBERS || known == 0) return given;
  sl_node *members = sl_scratch(load, known + given.count, sizeof *members);
  if (!members || !sl_spend(load, given.count, known)) return given;
  memcpy(members, defaults->children, known * sizeof *members);
  size_t count = known;
  for (size_t i = 0; i < given.count; i++) {
    size_t at = 0;
    while (at < known && strcmp(members[at].key, given.children[i].key) != 0) at++;
    if (at == known) members[count++] = given.children[i];
    else members[at] = overlay(load, given.children[i], &defaults->children[at]);
  }
  given.children = members;
  given.count = (uint32_t)count;
  return given;
}

static sl_node typed_properties(tiled_map *map, const sl_node *list, int depth);

// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_CLASS.
static const sl_node *defaults_of(tiled_map *map, tiled_class *type, int depth) {
  enum { DEEPEST_CLASS = 32 };
  if (!type || type->is_expanding || depth > DEEPEST_CLASS) return NULL;
  if (!type->is_expanded) {
    type->is_expanding = true;
    type->defaults = typed_properties(map, sl_member(type->json, "members"), depth + 1);
    type->is_expanding = false;
    type->is_expanded = true;
  }
  return &type->defaults;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_CLASS.
static sl_node typed_properties(tiled_map *map, const sl_node *list, int depth) {
  sl_node object = sl_tiled_plain_properties(map->load, list);
  sl_node *members = (sl_node *)object.children;
  for (size_t i = 0; i < object.count; i++) {
    if (sl_member_is(sl_item(list, i), "type", "file"))
      sl_note_file(map->load, sl_text_member(sl_item(list, i), "value"));
    if (members[i].type != SL_MEMBERS) continue;
    tiled_class *type = find_class(map, sl_text_member(sl_item(list, i), "propertytype"));
    members[i] = overlay(map->load, members[i], defaults_of(map, type, depth));
  }
  return object;
}

sl_node sl_tiled_properties(tiled_map *map, const sl_node *json) {
  const sl_node *properties = sl_member(json, "properties");
  if (sl_node_is(properties, SL_MEMBERS)) return *properties; // JSON before 1.2.
  return typed_properties(map, properties, 0);
}

// ---- Traits ----

sl_traits sl_tiled_read_traits(tiled_map *map, const char *name, const sl_node *json) {
  sl_node properties = sl_tiled_properties(map, json);
  return sl_read_traits(map->load, name, sl_tiled_class(json), &properties);
}

void sl_tiled_inherit_class(tiled_map *map, sl_traits *traits) {
  sl_load *load = map->load;
  tiled_class *type = find_class(map, traits->class_name);
  if (!type) return;
  if (!type->has_traits) {
    const char *file = load->file;
    load->file = map->project->path; // Its paths start from there.
    type->traits = sl_read_traits(load, "", "", defaults_of(map, type, 0));
    load->file = file;
    // A member that is empty by default is there to be filled in, and marks nothing.
    const char *mark = type->traits.marked > 0 ? type->traits.mark : "";
    if (*mark && sl_member(&type->defaults, mark) && !sl_as_truth(sl_member(&type->defaults, mark)))
      type->traits.marked = 0;
    type->has_traits = true;
  }
  sl_inherit(load, traits, &type->traits);
}
