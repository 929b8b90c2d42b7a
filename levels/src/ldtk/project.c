#include "formats/formats.h"
#include "ldtk/ldtk.h"

#include <string.h>

bool sl_is_ldtk(const json_t *root) {
  return json_object_get(root, "layerInstances") || sl_member(root, "worlds") ||
         (sl_member(root, "levels") && (sl_member(root, "defs") || sl_member(root, "jsonVersion")));
}

// Adds the levels to `found`, and their names to the level. `prefix` names their world.
static void list_levels(sl_load *load, const json_t *holder, const char *prefix, json_t *found) {
  json_t *levels = sl_array_member(load, holder, "levels");
  for (size_t i = 0; i < json_array_size(levels) && sl_sound(load); i++) {
    const char *name = sl_keep_format(load, "%.200s%s%s", prefix, *prefix ? "/" : "",
                                      sl_text_member(json_array_get(levels, i), "identifier"));
    g_ptr_array_add(load->store->level_names, (void *)name);
  }
  json_array_extend(found, levels);
}

static const char *level_list(sl_load *load) {
  const GPtrArray *names = load->store->level_names;
  return sl_name_list(load, (const char *const *)names->pdata, names->len);
}

// The index of the level that the options name, or of the first.
static size_t choose_level(sl_load *load, const json_t *levels) {
  const char *wanted = load->options.level;
  size_t count = json_array_size(levels);
  if (!wanted && count > 1)
    sl_warn(load, "This is the first of %zu levels. Choose with --level: %s.", count,
            level_list(load));
  if (!wanted) return 0;
  size_t chosen = 0;
  size_t matches = 0;
  for (size_t i = 0; i < count; i++) {
    const json_t *level = json_array_get(levels, i);
    const char *listed = g_ptr_array_index(load->store->level_names, i);
    if (strcmp(listed, wanted) == 0) return i;
    if (sl_same_name(listed, wanted) || sl_same_name(sl_text_member(level, "identifier"), wanted) ||
        sl_member_is(level, "iid", wanted)) {
      chosen = i;
      matches++;
    }
  }
  guint64 number = 0;
  if (matches == 0 && g_ascii_string_to_unsigned(wanted, 10, 0, count - 1, &number, NULL))
    return (size_t)number;
  if (matches != 1)
    sl_fail(load, SL_LEVEL_CHOICE, "there is %s level \"%.80s\". Levels for --level: %s.",
            matches ? "more than one" : "no", wanted, level_list(load));
  return chosen;
}

static json_t *follow(sl_load *load, const char *path, const char *role) {
  sl_text text;
  return sl_follow_path(load, path, role, &text) ? sl_parse_json(load, text) : NULL;
}

// The levels of NAME.ldtk are saved in the folder NAME beside it, without the names of their
// values.
static const json_t *find_project(sl_load *load) {
  const char *file = load->file;
  char *folder = g_canonicalize_filename(sl_resolve_path(load, "."), NULL);
  const char *path = sl_keep_format(load, "%s.ldtk", folder);
  g_free(folder);
  if (!sl_can_follow_path(load, path)) {
    sl_warn(load,
            "Its project \"%s\" is missing, so water and ladders cannot be told from walls. To "
            "choose, give --property for each number.",
            path);
    return NULL;
  }
  const json_t *project = follow(load, path, "project");
  load->file = file;
  return project;
}

static const json_t *layers_of(sl_load *load, const json_t *level) {
  const char *path = sl_text_member(level, "externalRelPath");
  if (!sl_member(level, "layerInstances") && *path)
    level = follow(load, sl_resolve_path(load, path), "level file");
  const json_t *layers = sl_array_member(load, level, "layerInstances");
  if (!layers) SL_MALFORMED(load, "expected an LDtk level, but it has no \"layerInstances\"");
  return layers;
}

bool sl_read_ldtk(sl_load *load, json_t *root) {
  load->store->level.format = "LDtk";
  const json_t *project = root;
  json_t *levels = sl_hold(load, json_array());
  if (json_object_get(root, "layerInstances")) {
    project = find_project(load);
    list_levels(load, sl_hold(load, json_pack("{s[O]}", "levels", root)), "", levels);
  } else {
    list_levels(load, root, "", levels);
  }
  const json_t *worlds = sl_array_member(load, root, "worlds");
  for (size_t i = 0; i < json_array_size(worlds); i++) {
    const json_t *world = json_array_get(worlds, i);
    const char *prefix = json_array_size(worlds) > 1 ? sl_text_member(world, "identifier") : "";
    list_levels(load, world, prefix, levels);
  }
  if (json_array_size(levels) == 0) SL_MALFORMED(load, "the LDtk project has no levels");
  size_t chosen = sl_sound(load) ? choose_level(load, levels) : 0;
  if (!sl_sound(load)) return false;
  load->store->level.name = g_ptr_array_index(load->store->level_names, chosen);
  sl_set_place(load, "level \"%.80s\"", load->store->level.name);
  const json_t *layers = layers_of(load, json_array_get(levels, chosen));
  return layers && sl_read_ldtk_layers(load, sl_member(project, "defs"), layers);
}
