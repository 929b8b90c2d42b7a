// Picks a reader by what the file holds, and makes sure that the outcome is what was asked for.
#include "formats/formats.h"

#include <string.h>

static bool read_json(sl_load *load, sl_text text) {
  json_t *root = sl_parse_json(load, text);
  if (!root) return false;
  if (sl_is_ldtk(root)) return sl_read_ldtk(load, root);
  if (sl_is_tiled(root)) return sl_read_tiled(load, root);
  if (sl_is_geojson(root)) return sl_read_geojson(load, root);
  return SL_MALFORMED(load, "not a level: this JSON is not GeoJSON, a Tiled map or an LDtk file");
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

static bool read_any_format(sl_load *load, sl_text text) {
  char first = *sl_skip_space(text.start);
  if (!first) return SL_MALFORMED(load, "the file is empty");
  if (first == '<') return sl_read_tiled_xml(load, text);
  // Rows of numbers in brackets are a grid.
  char inside = text.start[strspn(text.start, "[{ \t\n")];
  if ((first == '{' || first == '[') && !g_ascii_isdigit(inside) && inside != '-')
    return read_json(load, text);
  const char *document = find_late_document(text);
  if (document) {
    sl_set_place_in_text(load, text.start, document);
    return SL_MALFORMED(load,
                        "JSON or XML starts here, and allows no comment or other text before it");
  }
  if (sl_is_moving_ai(text)) return sl_read_moving_ai(load, text);
  return sl_is_wkt(text) ? sl_read_wkt(load, text) : sl_read_grid(load, text);
}

// The layers and properties to choose from, as a sentence.
static const char *choices(sl_load *load) {
  const sl_level_store *store = load->store;
  GPtrArray *layers = g_ptr_array_new();
  for (size_t i = 0; i < store->layers->len; i++) {
    const char *name = g_array_index(store->layers, sl_level_layer, i).name;
    if (*name) g_ptr_array_add(layers, (void *)name);
  }
  const char *text =
      sl_keep_format(load, "Layers for --layer: %s. Properties for --property: %s.",
                     sl_name_list(load, (const char *const *)layers->pdata, layers->len),
                     sl_name_list(load, (const char *const *)store->property_names->pdata,
                                  store->property_names->len));
  g_ptr_array_unref(layers);
  return text;
}

static bool check_options(sl_load *load) {
  const sl_level_options *options = &load->options;
  if (options->level && load->store->level_names->len == 0)
    return sl_fail(load, SL_LEVEL_CHOICE, "--level is for LDtk projects, and this is %s",
                   load->store->level.format);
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
  load->store->level.rule = sl_keep_format(
      load, "as chosen: all%s%s%s%s", options->layer_count ? " on layer " : "",
      options->layer_count ? layers : "", options->property_count ? " with property " : "",
      options->property_count ? properties : "");
}

static void check_not_empty(sl_load *load) {
  if (load->store->obstacles->len > 0) return;
  const char *format = load->store->level.format;
  bool chosen = sl_options_choose(load);
  // These formats say just what they hold, so an empty scene is no guess.
  if (!chosen && (strcmp(format, "WKT") == 0 || strcmp(format, "GeoJSON") == 0)) {
    sl_warn(load, "There are no obstacles in it.");
    return;
  }
  const char *cause = chosen ? "chosen by the options is a wall" : "is marked as solid";
  if (!chosen) load->store->level.rule = "nothing";
  if (load->options.allow_empty) sl_warn(load, "Nothing %s. %s", cause, choices(load));
  else sl_fail(load, SL_LEVEL_CHOICE, "nothing %s. %s", cause, choices(load));
}

static void read_level(sl_load *load, sl_text text) {
  const char *file = load->file;
  if (!read_any_format(load, text)) return;
  load->file = file;
  sl_clear_place(load);
  if (!check_options(load)) return;
  if (sl_options_choose(load)) describe_options(load);
  check_not_empty(load);
}

sl_level *sl_level_open(const char *path, const sl_level_options *options, sl_level_error *error) {
  sl_load load;
  sl_text text;
  sl_load_begin(&load, path, options);
  if (sl_read_text(&load, &text)) read_level(&load, text);
  return sl_load_end(&load, error);
}

sl_level *sl_level_read(const void *bytes, size_t size, const char *name,
                        const sl_level_options *options, sl_level_error *error) {
  sl_load load;
  sl_text text;
  sl_load_begin(&load, name, options);
  if (sl_copy_text(&load, bytes, size, &text)) read_level(&load, text);
  return sl_load_end(&load, error);
}

sl_level *sl_level_demo(void) {
  static const unsigned char bytes[] = {
#include "demo_bytes.inc"
  };
  return sl_level_read(bytes, sizeof bytes, "demo", NULL, NULL);
}
