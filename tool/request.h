// The commands, and what a command line asks of one.
#ifndef TOOL_REQUEST_H
#define TOOL_REQUEST_H

#include "options.h"

#include <stdio.h>

struct map;
struct request;
struct writer;

/// An option that a command takes. A list of them ends with a NULL `help`.
typedef struct option_use {
  option_id id;
  const char *help;
} option_use;

enum { MOST_OPERANDS = 2, MOST_OPTION_LISTS = 5 };

typedef struct command {
  const char *name, *usage, *summary, *details, *examples;
  size_t most_operands;
  bool many_eyes; ///< Each --at starts another question.
  const option_use *options[MOST_OPTION_LISTS];
  void (*run)(const struct request *);
  /// For a command that --stdin can repeat: writes the keys of one answer, or nothing on failure.
  bool (*answer)(struct map *, const query *, struct writer *, problem *);
} command;

extern const command light_command, cast_command, sees_command, path_command, overlap_command,
    view_command, info_command, convert_command;

/// Options that several commands share.
extern const option_use question_options[], picture_options[], map_options[], json_options[];

/// NULL if there is none of that name.
const command *find_command(const char *name);

/// The option of this name, in any letter case, if the command takes it; else OPTION_COUNT.
option_id find_option(const command *c, const char *name);

void print_overview(FILE *to);
void print_command_help(const command *c);

typedef struct name_list {
  const char **names;
  size_t count;
} name_list;

typedef struct request {
  const command *command;
  const char *operands[MOST_OPERANDS];
  size_t operand_count;
  query query; ///< With many eyes: what stands before the first --at, and so holds for all.
  query *eyes;
  size_t eye_count;
  value of[OPTION_COUNT]; ///< The options that are not part of a question.
  name_list layers, properties;
} request;

/// Reads the words from the command's name on, or ends the program.
request request_parse(const command *c, int count, char **words);
void request_free(request *r);

#endif
