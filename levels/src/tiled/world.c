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

// The hosts match by backtracking, whose time grows exponentially with a repeated group, and as a
// power of the name's length with the repeats. JavaScript cannot be stopped once it has begun.
typedef struct expression_form {
  int choices, repeats, digit_repeats;
} expression_form;

static bool is_digit_class(const char *start, const char *end) {
  size_t length = (size_t)(end - start);
  return (length == 2 && memcmp(start, "\\d", 2) == 0) ||
         (length == 5 && memcmp(start, "[0-9]", 5) == 0);
}

// Past one character, escape or bracketed class.
static const char *skip_atom(const char *at) {
  bool is_class = *at == '[';
  while (is_class && *at && *at != ']') at += *at == '\\' && at[1] ? 2 : 1;
  if (!*at) return at;
  return at + (*at == '\\' && at[1] ? 2 : 1);
}

static bool measure_expression(sl_load *load, const char *expression, expression_form *form) {
  enum { MOST_CHOICES = 10 };
  for (const char *at = expression, *previous = at; *at; previous = at, at = skip_atom(at)) {
    if (*previous == '(') continue;
    form->choices += *at == '?' || *at == '|';
    if (!strchr("*+{", *at)) continue;
    if (*previous == ')')
      return sl_fail(load, SL_LEVEL_LIMIT, "\"%.80s\" repeats a group", expression);
    if (is_digit_class(previous, at)) form->digit_repeats++;
    else form->repeats++;
  }
  return form->choices + form->repeats + form->digit_repeats <= MOST_CHOICES ||
         sl_fail(load, SL_LEVEL_LIMIT, "\"%.80s\" has more than %d repeats and choices", expression,
                 MOST_CHOICES);
}

// At most how many ways there are to lay the expression over the name. Its start and the ends of
// its repeats lie in order anywhere along it, but a repeated digit stays within a run of digits.
static double count_ways(expression_form form, const char *name) {
  size_t length = strlen(name), longest_run = 0;
  for (const char *at = name; *at; at++)
    longest_run = SL_GREATER(longest_run, strspn(at, SL_DIGITS));
  double ways = 1 << form.choices;
  for (int i = 1; i <= form.repeats + 1; i++) ways *= ((double)length + i) / i;
  for (int i = 0; i < form.digit_repeats; i++) ways *= (double)longest_run + 1;
  return ways;
}

typedef struct map_search {
  sl_load *load;
  sl_names names;  // Of the files beside the world.
  sl_table listed; // The paths of its maps so far.
  double ways;     // That its patterns may have tried so far.
} map_search;

static bool can_try(map_search *search, expression_form form, const char *name) {
  enum { MOST_WAYS = 100000000, MOST_WAYS_IN_ALL = 2000000000 };
  sl_load *load = search->load;
  double ways = count_ways(form, name);
  if (ways > MOST_WAYS) {
    sl_warn(load,
            "The name \"%.255s\" is too long to try against %s. If it is a map, list it in "
            "\"maps\".",
            name, load->place);
    return false;
  }
  search->ways += ways;
  return search->ways <= MOST_WAYS_IN_ALL ||
         sl_fail(load, SL_LEVEL_LIMIT,
                 "matching the names beside it could take too long: list "
                 "its maps in \"maps\"");
}

// As in Tiled, folders and hidden files are no maps, whatever their names.
static bool is_new_map(const map_search *search, const char *name) {
  const char *path = sl_resolve_path(search->load, name);
  return *name != '.' && !sl_table_get(search->load, &search->listed, sl_address_key(path)) &&
         sl_find_file(search->load, path) != SL_FILE_SPECIAL;
}

static bool list_matching_maps(map_search *search, const sl_node *pattern) {
  enum { MATCH_COST = 4096 }; // As many bytes as could be filled in that time.
  sl_load *load = search->load;
  const char *expression = sl_text_member(pattern, "regexp");
  expression_form form = {0};
  if (!measure_expression(load, expression, &form)) return false;
  sl_vec2 step = {sl_number_member(load, pattern, "multiplierX", 1),
                  sl_number_member(load, pattern, "multiplierY", 1)};
  sl_vec2 offset = sl_vector_members(load, pattern, "offsetX", "offsetY");
  sl_level_place place = {.size = {sl_number_member(load, pattern, "mapWidth", fabs(step.x)),
                                   sl_number_member(load, pattern, "mapHeight", fabs(step.y))}};
  for (size_t i = 0; i < search->names.count && sl_sound(load) && sl_spend(load, 1, MATCH_COST);
       i++) {
    const char *name = search->names.items[i];
    sl_vec2 numbers = {0, 0};
    int match = can_try(search, form, name) ? sl_host_match(expression, name, &numbers) : 0;
    if (match < 0)
      return SL_MALFORMED(load, "\"%.80s\" is not a regular expression with two groups",
                          expression);
    if (!match || !is_new_map(search, name)) continue;
    place.position = (sl_vec2){numbers.x * step.x + offset.x, numbers.y * step.y + offset.y};
    list_map(load, &search->listed, name, place);
  }
  return sl_sound(load);
}

static bool list_maps(sl_load *load, const sl_node *root) {
  map_search search = {.load = load};
  if (!list_named_maps(load, sl_array_member(load, root, "maps"), &search.listed)) return false;
  sl_clear_place(load);
  const sl_node *patterns = sl_array_member(load, root, "patterns");
  if (sl_item_count(patterns) &&
      !sl_host_list_folder(load, sl_resolve_path(load, "."), "", &search.names))
    return sl_fail(load, SL_LEVEL_IO,
                   "its patterns need the names of the files beside it, which cannot be listed");
  sl_sort_names(&search.names);
  for (size_t i = 0; i < sl_item_count(patterns) && sl_sound(load); i++) {
    sl_set_place(load, "pattern %zu", i + 1);
    list_matching_maps(&search, sl_item(patterns, i));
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
  sl_clear_place(load);
  if (is_whole) {
    load->file = project.first_file;
    sl_node properties = sl_tiled_properties(maps, root);
    load->level->properties = sl_keep_properties(load, &properties);
  } else {
    sl_name_level(load, first);
    load->level->properties = maps->traits.properties;
  }
  return sl_sound(load) && sl_tiled_add_maps(maps, count);
}
