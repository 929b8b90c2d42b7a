// Picks a reader by what the file holds, and makes sure that the outcome is what was asked for.
#include "formats/formats.h"

static bool read_json(sl_load *load, sl_text text) {
  const sl_node *root = sl_parse_json(load, text);
  if (!root) return false;
  if (sl_is_ldtk(root)) return sl_read_ldtk(load, root);
  if (sl_is_tiled(root)) return sl_read_tiled(load, root);
  if (sl_is_geojson(root)) return sl_read_geojson(load, root, text);
  if (sl_is_tiled_world(root)) return sl_read_tiled_world(load, root);
  if (sl_is_vtt(root)) return sl_read_vtt(load, root);
  if (sl_member_is(root, "type", "Topology"))
    return SL_MALFORMED(load, "this is TopoJSON: export it as GeoJSON");
  if (sl_member(root, "propertyTypes") || sl_member(root, "automappingRulesFile"))
    return SL_MALFORMED(load, "this is a Tiled project, not a map: open a map that uses it");
  return SL_MALFORMED(load, "not a level: this JSON is not GeoJSON, Universal VTT, a Tiled map or "
                            "world, or an LDtk file");
}

// Where JSON or XML starts on one of the first lines, after a comment or a heading; else NULL.
static const char *find_late_document(sl_text text) {
  enum { LINES_SEARCHED = 20 };
  for (sl_line line = {0}; line.number < LINES_SEARCHED && sl_next_line(text.start, &line);) {
    if ((*line.start == '{' && *sl_skip_space(line.start + 1) == '"') ||
        sl_starts_with(line.start, "<?xml") || sl_starts_with(line.start, "<map "))
      return line.start;
  }
  return NULL;
}

// What the text is, if it is something that is often found in a level's place; else NULL.
static const char *find_mistake(sl_text text) {
  const char *start = sl_skip_space(text.start);
  if (sl_starts_with(start, "version https://git-lfs"))
    return "this is a Git LFS pointer: fetch the file with \"git lfs pull\"";
  if (sl_starts_with(start, "return {") || sl_starts_with(start, "(function("))
    return "this is a script, such as Tiled exports: open the map that it came from";
  return NULL;
}

static bool read_any_format(sl_load *load, sl_bytes bytes) {
  if (sl_is_png(bytes)) return sl_read_png(load, bytes);
  sl_text text;
  if (!sl_decode_text(load, bytes, &text)) return false;
  char first = *sl_skip_space(text.start);
  if (!first) return SL_MALFORMED(load, "the file is empty");
  if (first == '<') return sl_read_tiled_xml(load, text);
  // Rows of numbers in brackets are a grid.
  char inside = text.start[strspn(text.start, "[{ \t\n")];
  if ((first == '{' || first == '[') && !sl_is_digit(inside) && inside != '-')
    return read_json(load, text);
  const char *mistake = find_mistake(text);
  if (mistake) return SL_MALFORMED(load, "%s", mistake);
  const char *document = find_late_document(text);
  if (document) {
    sl_set_place_in_text(load, text.start, document);
    return SL_MALFORMED(load,
                        "JSON or XML starts here, and allows no comment or other text before it");
  }
  if (sl_is_moving_ai(text)) return sl_read_moving_ai(load, text);
  sl_table_layout layout;
  if (sl_is_wkt_table(load, text, &layout)) return sl_read_wkt_table(load, text, &layout);
  return sl_is_wkt(text) ? sl_read_wkt(load, text) : sl_read_grid(load, text);
}

// The layers and properties to choose from, as a sentence.
static const char *choices(sl_load *load) {
  if (strcmp(load->level->format, "PNG") == 0) return "Choose with --trace: alpha, dark or light.";
  sl_names layers = {0};
  for (size_t i = 0; i < load->layers.count; i++) {
    if (*load->layers.items[i].name) sl_add_name(load, &layers, load->layers.items[i].name);
  }
  return sl_keep_format(load, "Layers for --layer: %s. Properties for --property: %s.",
                        sl_name_list(load, layers.items, layers.count),
                        sl_name_list(load, load->property_names.items, load->property_names.count));
}

static bool check_options(sl_load *load) {
  const sl_level_options *options = &load->options;
  const char *format = load->level->format;
  if (options->level && load->level_names.count == 0)
    return sl_fail(load, SL_LEVEL_CHOICE,
                   "--level is for LDtk projects and Tiled worlds, and this is %s", format);
  if (options->coordinates == SL_LEVEL_DEGREES && !load->level->projection.geographic)
    return sl_fail(load, SL_LEVEL_CHOICE,
                   "--coordinates is for GeoJSON, WKT and tables, and this is %s", format);
  for (size_t i = 0; i < options->layer_count; i++) {
    if (!load->layer_found[i])
      return sl_fail(load, SL_LEVEL_CHOICE, "there is no layer \"%.80s\". %s", options->layers[i],
                     choices(load));
  }
  for (size_t i = 0; i < options->property_count; i++) {
    if (!load->property_found[i])
      return sl_fail(load, SL_LEVEL_CHOICE, "nothing has the property \"%.80s\". %s",
                     options->properties[i], choices(load));
  }
  return true;
}

static void describe_options(sl_load *load) {
  const sl_level_options *options = &load->options;
  const char *layers = sl_name_list(load, options->layers, options->layer_count);
  const char *properties = sl_name_list(load, options->properties, options->property_count);
  load->level->rule = sl_keep_format(
      load, "as chosen: all%s%s%s%s", options->layer_count ? " on layer " : "",
      options->layer_count ? layers : "", options->property_count ? " with property " : "",
      options->property_count ? properties : "");
}

static void check_not_empty(sl_load *load) {
  if (load->obstacles.count > 0) return;
  const char *format = load->level->format;
  bool chosen = sl_options_choose(load);
  // These formats say just what they hold, so an empty scene is no guess.
  if (!chosen && sl_is_one_of(format, " wkt geojson csvwithwkt universalvtt ")) {
    sl_warn(load, "There are no obstacles in it.");
    return;
  }
  const char *cause = chosen ? "chosen by the options is a wall" : "is marked as solid";
  if (!chosen) load->level->rule = "nothing";
  if (load->options.allow_empty) sl_warn(load, "Nothing %s. %s", cause, choices(load));
  else sl_fail(load, SL_LEVEL_CHOICE, "nothing %s. %s", cause, choices(load));
}

void sl_read_level(sl_load *load, sl_bytes bytes) {
  const char *file = load->file;
  if (!read_any_format(load, bytes) || load->is_waiting) return;
  load->file = file;
  sl_clear_place(load);
  if (!check_options(load)) return;
  if (sl_options_choose(load)) describe_options(load);
  check_not_empty(load);
}

sl_level *sl_level_open(const char *path, const sl_level_options *options, sl_level_error *error) {
  sl_load load;
  sl_bytes bytes;
  if (sl_load_begin(&load, path, options) && sl_read_bytes(&load, &bytes))
    sl_read_level(&load, bytes);
  return sl_load_end(&load, error);
}

sl_level *sl_level_read(const void *bytes, size_t size, const char *name,
                        const sl_level_options *options, sl_level_error *error) {
  sl_load load;
  sl_bytes copy;
  if (sl_load_begin(&load, name, options) && sl_copy_bytes(&load, bytes, size, &copy))
    sl_read_level(&load, copy);
  return sl_load_end(&load, error);
}
