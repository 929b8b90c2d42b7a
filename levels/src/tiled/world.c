// A world: maps at their places, listed one by one or by patterns for their names.
#include "load/world.h"
#include "formats/formats.h"
#include "tiled/tiled.h"

#include <string.h>

bool sl_is_tiled_world(const sl_node *root) {
  return sl_member_is(root, "type", "world") ||
         sl_member(sl_item(sl_member(root, "maps"), 0), "fileName") ||
         sl_member(sl_item(sl_member(root, "patterns"), 0), "regexp");
}

static bool list_map(sl_load *load, sl_table *listed, const char *name, sl_level_place place) {
  const char *path = sl_resolve_path(load, name);
  sl_table_put(load, listed, sl_address_key(path), path);
  sl_note_file(load, name);
  return sl_list_level(load, sl_keep_text(load, name), place);
}

static bool list_named_maps(sl_load *load, const sl_node *maps, sl_table *listed) {
  for (size_t i = 0; i < sl_item_count(maps) && sl_sound(load); i++) {
    const sl_node *json = sl_item(maps, i);
    sl_set_place(load, "map %zu", i + 1);
    const char *name = sl_text_member(json, "fileName");
    if (!*name) return SL_MALFORMED(load, "it has no \"fileName\"");
    sl_level_place place = {.position = sl_vector_members(load, json, "x", "y"),
                            .size = sl_vector_members(load, json, "width", "height")};
    list_map(load, listed, name, place);
  }
  return sl_sound(load);
}

// The hosts match by backtracking, whose time grows exponentially with a repeated group and with
// the number of repeats and choices. JavaScript cannot be stopped once it has begun.
static bool is_simple_expression(sl_load *load, const char *expression) {
  enum { MOST_CHOICES = 10 };
  int choices = 0;
  char previous = 0;
  for (const char *at = expression; *at; at++) {
    if (previous == ')' && strchr("*+{", *at))
      return sl_fail(load, SL_LEVEL_LIMIT, "\"%.80s\" repeats a group", expression);
    choices += previous != '\\' && previous != '(' && strchr("*+{?|", *at);
    previous = previous == '\\' ? '_' : *at;
  }
  return choices <= MOST_CHOICES ||
         sl_fail(load, SL_LEVEL_LIMIT, "\"%.80s\" has more than %d repeats and choices", expression,
                 MOST_CHOICES);
}

static bool list_matching_maps(sl_load *load, const sl_node *pattern, const sl_names *names,
                               sl_table *listed) {
  enum { MATCH_COST = 4096 }; // As many bytes as could be filled in that time.
  const char *expression = sl_text_member(pattern, "regexp");
  if (!is_simple_expression(load, expression)) return false;
  sl_vec2 step = {sl_number_member(load, pattern, "multiplierX", 1),
                  sl_number_member(load, pattern, "multiplierY", 1)};
  sl_vec2 offset = sl_vector_members(load, pattern, "offsetX", "offsetY");
  sl_level_place place = {.size = {sl_number_member(load, pattern, "mapWidth", fabs(step.x)),
                                   sl_number_member(load, pattern, "mapHeight", fabs(step.y))}};
  for (size_t i = 0; i < names->count && sl_spend(load, 1, MATCH_COST); i++) {
    sl_vec2 numbers = {0, 0};
    int match = sl_host_match(expression, names->items[i], &numbers);
    if (match < 0)
      return SL_MALFORMED(load, "\"%.80s\" is not a regular expression with two groups",
                          expression);
    if (!match ||
        sl_table_get(load, listed, sl_address_key(sl_resolve_path(load, names->items[i]))))
      continue;
    place.position = (sl_vec2){numbers.x * step.x + offset.x, numbers.y * step.y + offset.y};
    list_map(load, listed, names->items[i], place);
  }
  return sl_sound(load);
}

static bool list_maps(sl_load *load, const sl_node *root) {
  sl_table listed = {0};
  if (!list_named_maps(load, sl_array_member(load, root, "maps"), &listed)) return false;
  sl_clear_place(load);
  const sl_node *patterns = sl_array_member(load, root, "patterns");
  sl_names names = {0};
  if (sl_item_count(patterns) && !sl_host_list_folder(load, sl_resolve_path(load, "."), "", &names))
    return sl_fail(load, SL_LEVEL_IO,
                   "its patterns need the names of the files beside it, which cannot be listed");
  sl_sort_names(&names);
  for (size_t i = 0; i < sl_item_count(patterns) && sl_sound(load); i++) {
    sl_set_place(load, "pattern %zu", i + 1);
    list_matching_maps(load, sl_item(patterns, i), &names, &listed);
  }
  sl_clear_place(load);
  if (load->level_names.count == 0) SL_MALFORMED(load, "the world has no maps");
  return sl_sound(load);
}

static void read_map(tiled_map *map, size_t index, bool in_world) {
  sl_load *load = map->load;
  load->file = map->project->first_file;
  sl_clear_place(load);
  sl_text text;
  if (!sl_follow_path(load, sl_resolve_path(load, load->level_names.items[index]), "map", &text))
    return;
  const sl_node *root = sl_tiled_parse(load, text);
  sl_vec2 origin = in_world ? load->level_places.items[index].position : (sl_vec2){0, 0};
  if (root) sl_tiled_read_map(map, root, origin);
}

bool sl_read_tiled_world(sl_load *load, const sl_node *root) {
  load->level->format = "Tiled world";
  if (!list_maps(load, root)) return false;
  bool is_whole = !load->options.level;
  size_t first = is_whole ? 0 : sl_find_listed_level(load);
  size_t count = is_whole ? load->level_names.count : 1;
  tiled_project project = {.first_file = load->file};
  tiled_map *maps = sl_scratch(load, count, sizeof *maps);
  for (size_t i = 0; i < count && sl_sound(load); i++) {
    sl_report_progress(load, "maps", i, count);
    maps[i] = (tiled_map){.load = load, .project = &project};
    read_map(&maps[i], first + i, is_whole || load->options.in_world);
  }
  if (!sl_sound(load)) return false;
  if (!is_whole) {
    sl_name_level(load, first);
    load->level->properties = maps->traits.properties;
  }
  return sl_tiled_add_maps(maps, count);
}
