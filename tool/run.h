// The sightline command: reads a request, and hands it to one of commands/.
#ifndef TOOL_RUN_H
#define TOOL_RUN_H

/// Takes the arguments of main, and returns the exit code or ends the program.
int run_tool(int count, char **words);

#endif
