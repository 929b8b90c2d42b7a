#include "run.h"

int main(int count, char **words) { return run_tool(count, words); }
