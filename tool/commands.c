// The list of commands, the options that they share, and their help.
#include "request.h"

#include <strings.h>

static const command *const commands[] = {&light_command, &cast_command,    &sees_command,
                                          &path_command,  &overlap_command, &view_command,
                                          &info_command,  &convert_command};
enum { COMMAND_COUNT = sizeof commands / sizeof commands[0] };

const option_use question_options[] = {
    {OPT_IGNORE, "an obstacle to look through"},
    {OPT_MASK, "notice only obstacles on these layer bits"},
    {OPT_STDIN, "answer a question for each line of JSON on standard input"},
    {0}};

const option_use picture_options[] = {
    {OPT_OUTPUT, "draw a picture: a .png or .svg file"},
    {OPT_SIZE, "its size in pixels (default: 1280 on the longer side)"},
    {OPT_FRAME, "what it shows (default: the answer and its surroundings)"},
    {0}};

const option_use map_options[] = {
    {OPT_LAYER, "take this layer as solid; may be repeated"},
    {OPT_PROPERTY, "take what has this property as solid; may be repeated"},
    {OPT_LEVEL, "which level of an LDtk project, or map of a Tiled world"},
    {OPT_WORLD, "use the world's coordinates; with no --level, open all of it"},
    {OPT_PROJECT, "the Tiled project (default: one beside or above the map)"},
    {OPT_COORDINATES, "whether GeoJSON or WKT is longitude and latitude"},
    {OPT_TRACE, "which pixels of a PNG are walls (default: to suit)"},
    {OPT_TOLERANCE, "how far their outlines may stray (default: 1)"},
    {0}};

const option_use json_options[] = {{OPT_JSON, "print one JSON object, in full precision"}, {0}};

const command *find_command(const char *name) {
  for (size_t i = 0; i < COMMAND_COUNT; i++)
    if (strcasecmp(commands[i]->name, name) == 0) return commands[i];
  return NULL;
}

option_id find_option(const command *c, const char *name) {
  for (size_t i = 0; i < MOST_OPTION_LISTS && c->options[i]; i++)
    for (const option_use *use = c->options[i]; use->help; use++)
      if (strcasecmp(option_specs[use->id].name, name) == 0) return use->id;
  return OPTION_COUNT;
}

void print_overview(FILE *to) {
  fputs("Sightline answers a 2D game's geometric questions, exactly.\n\n"
        "Usage: sightline COMMAND [MAP] [OPTION...]\n\nCommands:\n",
        to);
  for (size_t i = 0; i < COMMAND_COUNT; i++)
    fprintf(to, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
  fputs("\nMAP is a Tiled, LDtk, Universal VTT, PNG, GeoJSON, WKT, CSV or text-grid file,\n"
        "or WKT or GeoJSON text. Without one, the built-in demo level is used. Angles\n"
        "are degrees from +x towards +y, and pictures have y down.\n\n"
        "Examples:\n"
        "  sightline light -o light.png\n"
        "  sightline light level.tmx --at 120,80 --range 300 -o torch.svg\n"
        "  sightline cast --from start --angle 20 --bounces 8 -o ray.png\n"
        "  sightline sees level.ldtk --from Player --to 300,140 --json\n"
        "  sightline path --to 500,300 --radius 12 -o path.png\n"
        "  sightline overlap 'POLYGON ((0 0, 4 0, 0 4))' 'LINESTRING (-1 1, 5 2)'\n"
        "  sightline view --minimap -o view.png\n\n"
        "'sightline COMMAND --help' lists a command's options; --version names this release.\n"
        "The exit code is 0 for any answer, 1 for bad input and 2 for bad usage.\n",
        to);
}

static void print_option(const option_use *use) {
  const option_spec *spec = &option_specs[use->id];
  char spelling[64];
  snprintf(spelling, sizeof spelling, "%s--%s %s", use->id == OPT_OUTPUT ? "-o, " : "", spec->name,
           spec->form ? spec->form : "");
  printf("  %-26s %s\n", spelling, use->help);
}

void print_command_help(const command *c) {
  printf("Usage: sightline %s %s\n\n%s.\n%s\nOptions:\n", c->name, c->usage, c->summary,
         c->details);
  for (size_t i = 0; i < MOST_OPTION_LISTS && c->options[i]; i++)
    for (const option_use *use = c->options[i]; use->help; use++) print_option(use);
  printf("\nExamples:\n%s", c->examples);
}
