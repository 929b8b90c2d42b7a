// The options of all commands, and their values, whether from flags or from a line of JSON.
#ifndef TOOL_OPTIONS_H
#define TOOL_OPTIONS_H

#include "problem.h"

typedef enum option_id {
  // Those that make up one question.
  OPT_AT,
  OPT_FROM,
  OPT_TO,
  OPT_DIR,
  OPT_ANGLE,
  OPT_FOV,
  OPT_RANGE,
  OPT_CLIP,
  OPT_ALL,
  OPT_BOUNCES,
  OPT_FAN,
  OPT_MASK,
  OPT_IGNORE,
  OPT_COLOR,
  OPT_SOFT,
  OPT_RADIUS,
  OPT_DEPTH,
  OPT_CELLS,
  QUERY_OPTION_COUNT,
  // Those that hold for the whole run.
  OPT_SWEEP = QUERY_OPTION_COUNT,
  OPT_PUSHES,
  OPT_EYE_HEIGHT,
  OPT_WALL_HEIGHT,
  OPT_PITCH,
  OPT_MINIMAP,
  OPT_SKY,
  OPT_UNLIT,
  OPT_NO_FOG,
  OPT_FOG,
  OPT_FORMAT,
  OPT_OUTPUT,
  OPT_SIZE,
  OPT_FRAME,
  OPT_LEVEL,
  OPT_LAYER,
  OPT_PROPERTY,
  OPT_WORLD,
  OPT_PROJECT,
  OPT_COORDINATES,
  OPT_TRACE,
  OPT_TOLERANCE,
  OPT_STDIN,
  OPT_JSON,
  OPT_HELP,
  OPTION_COUNT
} option_id;

enum { MOST_NUMBERS = 4 };

/// What an option takes. With no `form` it is a switch.
typedef struct option_spec {
  const char *name;
  const char *form; ///< How help and messages spell its value.
  double most;      ///< If not 0, the numbers are whole and run from `least` to this.
  double least;
  int numbers;     ///< How many numbers make a value.
  bool takes_text; ///< Anything else is a name.
} option_spec;

extern const option_spec option_specs[OPTION_COUNT];

typedef struct value {
  bool given;
  const char *text; ///< Borrowed. NULL if the value is numbers.
  double numbers[MOST_NUMBERS];
} value;

/// One question: a light, a ray, a line of sight.
typedef struct query {
  value of[QUERY_OPTION_COUNT];
} query;

bool value_from_text(option_id id, const char *text, value *out, problem *why);
bool value_from_numbers(option_id id, const double *numbers, size_t count, value *out,
                        problem *why);

static inline double number_or(const value *v, double fallback) {
  return v->given ? v->numbers[0] : fallback;
}

/// An angle given in degrees, as radians.
static inline double radians_or(const value *v, double fallback) {
  return v->given ? v->numbers[0] / 180 * SL_PI : fallback;
}

static inline sl_vec2 vector_of(const value *v) { return (sl_vec2){v->numbers[0], v->numbers[1]}; }

/// The box between two opposite corners.
sl_box box_of(const value *v);

#endif
