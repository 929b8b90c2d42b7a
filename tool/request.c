#include "request.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/// getopt_long returns this for an operand, and FIRST_CODE plus its id for a long option.
enum { OPERAND_CODE = 1, FIRST_CODE = 256 };

static void list_long_options(const command *c, struct option *list) {
  for (int id = 0; id < OPTION_COUNT; id++) {
    const option_spec *spec = &option_specs[id];
    if (id != OPT_HELP && find_option(c, spec->name) == OPTION_COUNT) continue;
    int argument = spec->form ? required_argument : no_argument;
    *list++ = (struct option){spec->name, argument, NULL, FIRST_CODE + id};
  }
}

static void add_name(name_list *list, const char *name) {
  list->names = (const char **)resized((void *)list->names, list->count + 1, sizeof name);
  list->names[list->count++] = name;
}

static void add_operand(request *r, const char *word) {
  if (r->operand_count == r->command->most_operands)
    quit(BAD_USAGE, "unexpected '%s'. Usage: sightline %s %s", word, r->command->name,
         r->command->usage);
  r->operands[r->operand_count++] = word;
}

static value *slot_for(request *r, option_id id) {
  if (id >= QUERY_OPTION_COUNT) return &r->of[id];
  if (id == OPT_AT && r->command->many_eyes) {
    r->eyes = resized(r->eyes, r->eye_count + 1, sizeof *r->eyes);
    r->eyes[r->eye_count++] = r->query;
  }
  return r->eye_count ? &r->eyes[r->eye_count - 1].of[id] : &r->query.of[id];
}

static void add_option(request *r, option_id id, const char *text) {
  value *slot = slot_for(r, id);
  problem why;
  if (!option_specs[id].form) slot->given = true;
  else if (!value_from_text(id, text, slot, &why)) quit(why.blame, "--%s", why.text);
  if (id == OPT_LAYER) add_name(&r->layers, text);
  if (id == OPT_PROPERTY) add_name(&r->properties, text);
}

static void add_word(request *r, int code, const char *word) {
  if (code == OPERAND_CODE) add_operand(r, optarg);
  else if (code >= FIRST_CODE) add_option(r, (option_id)(code - FIRST_CODE), optarg);
  else if (code == 'o' && find_option(r->command, "output") == OPT_OUTPUT)
    add_option(r, OPT_OUTPUT, optarg);
  else if (code == 'h') add_option(r, OPT_HELP, NULL);
  else if (code == ':') quit(BAD_USAGE, "%s needs a value", word);
  else quit(BAD_USAGE, "%s has no option '%s'", r->command->name, word);
}

request request_parse(const command *c, int count, char **words) {
  request r = {.command = c};
  struct option long_options[OPTION_COUNT + 1] = {0};
  list_long_options(c, long_options);
  optind = 0; // Starts getopt afresh.
  while (optind < count) {
    const char *word = words[optind ? optind : 1];
    int code = getopt_long(count, words, "-:o:h", long_options, NULL);
    if (code == -1) break;
    add_word(&r, code, word);
  }
  while (optind < count) add_operand(&r, words[optind++]);
  return r;
}

void request_free(request *r) {
  free(r->eyes);
  free((void *)r->layers.names);
  free((void *)r->properties.names);
}
