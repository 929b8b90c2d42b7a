// Many questions in one run: JSON Lines in, JSON Lines out.
#ifndef TOOL_STREAM_H
#define TOOL_STREAM_H

#include "request.h"

/// Answers each line of standard input that is not blank with one line. False if any was bad.
bool answer_stream(const request *r);

#endif
