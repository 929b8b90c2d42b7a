#include "run.h"

#include "request.h"
#include "stream.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static const command *command_named(const char *name) {
  const command *c = find_command(name);
  if (!c) quit(BAD_USAGE, "there is no command '%s'", name);
  return c;
}

static int run_command(int count, char **words) {
  request r = request_parse(command_named(words[0]), count, words);
  bool answered = true;
  if (r.of[OPT_HELP].given) print_command_help(r.command);
  else if (r.of[OPT_STDIN].given) answered = answer_stream(&r);
  else r.command->run(&r);
  request_free(&r);
  return answered ? 0 : BAD_INPUT;
}

static bool asks_for_help(const char *word) {
  return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

int run_tool(int count, char **words) {
  if (count < 2) {
    print_overview(stderr);
    return BAD_USAGE;
  }
  // A file past the size limit is then a failed write, which is tidied up and reported.
  signal(SIGXFSZ, SIG_IGN);
  int code = 0;
  if (strcmp(words[1], "--version") == 0) puts("sightline " SL_VERSION);
  else if (!asks_for_help(words[1])) code = run_command(count - 1, words + 1);
  else if (count > 2) print_command_help(command_named(words[2]));
  else print_overview(stdout);
  if (fflush(stdout) != 0 || ferror(stdout))
    quit(BAD_INPUT, "standard output: %s", strerror(errno));
  return code;
}
