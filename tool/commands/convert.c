// sightline convert: any level as GeoJSON or WKT.
#include "../map.h"
#include "../writer.h"

#include <string.h>
#include <strings.h>

static sl_level_output choose_output(const char *format, const char *path) {
  const char *dot = strrchr(path, '.');
  if (!format && strcmp(path, "-") == 0) return SL_LEVEL_GEOJSON;
  const char *name = dot ? dot + 1 : "";
  if (format) name = format;
  if (strcasecmp(name, "wkt") == 0) return SL_LEVEL_WKT;
  if (strcasecmp(name, "geojson") == 0 || strcasecmp(name, "json") == 0) return SL_LEVEL_GEOJSON;
  if (format) quit(BAD_USAGE, "--format takes geojson or wkt, not '%s'", format);
  quit(BAD_USAGE, "%s: end the name in .geojson or .wkt, or give --format", path);
}

static void put_result(const sl_level *level, const char *losses) {
  writer w = {0};
  put_open(&w, NULL, '{');
  put_count(&w, "obstacles", level->obstacle_count);
  put_count(&w, "objects", level->object_count);
  put_count(&w, "markers", level->marker_count);
  put_text(&w, "lost", losses);
  put_end(&w);
  writer_flush(&w);
}

static void print_result(const sl_level *level, const char *path) {
  printf("Wrote %zu obstacle%s to ", level->obstacle_count, level->obstacle_count == 1 ? "" : "s");
  print_plain(stdout, path);
  puts(".");
}

static void run_convert(const request *r) {
  const char *path = r->of[OPT_OUTPUT].given ? r->of[OPT_OUTPUT].text : "-";
  sl_level_output output = choose_output(r->of[OPT_FORMAT].text, path);
  if (output == SL_LEVEL_WKT && r->of[OPT_JSON].given && strcmp(path, "-") == 0)
    quit(BAD_USAGE, "--json and WKT cannot share standard output: give -o");
  sl_level *level = level_open(r, r->operands[0], (sl_level_options){0});
  sl_level_error error;
  if (!sl_level_save(level, output, path, &error)) quit(BAD_INPUT, "%s", error.message);
  char losses[512] = "";
  if (output == SL_LEVEL_WKT && sl_level_wkt_losses(level, losses, sizeof losses))
    warn("warning: WKT cannot hold this level's %s; GeoJSON holds more", losses);
  if (output == SL_LEVEL_GEOJSON && sl_level_geojson_losses(level, losses, sizeof losses))
    warn("warning: this level's %s cannot be kept", losses);
  if (strcmp(path, "-") != 0) {
    if (r->of[OPT_JSON].given) put_result(level, losses);
    else print_result(level, path);
  }
  sl_level_destroy(level);
}

static const option_use convert_options[] = {
    {OPT_OUTPUT, "a .geojson or .wkt file (default: standard output)"},
    {OPT_FORMAT, "the format, whatever the name (default: geojson)"},
    {0}};

const command convert_command = {
    .name = "convert",
    .usage = "[MAP] [-o FILE] [OPTION...]",
    .summary = "Any level as GeoJSON or WKT",
    .details = "GeoJSON reads back to the same level. WKT holds outlines alone.\n"
               "An existing file is replaced only once the new one is whole.\n",
    .examples = "  sightline convert level.tmx -o level.geojson\n"
                "  sightline convert world.ldtk --level Cave --format wkt\n"
                "  sightline convert -o demo.geojson\n",
    .most_operands = 1,
    .options = {convert_options, json_options, map_options},
    .run = run_convert};
