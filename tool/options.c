#include "options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const option_spec option_specs[OPTION_COUNT] = {
    [OPT_AT] = {"at", "X,Y|NAME", .numbers = 2, .takes_text = true},
    [OPT_FROM] = {"from", "X,Y|NAME", .numbers = 2, .takes_text = true},
    [OPT_TO] = {"to", "X,Y|NAME", .numbers = 2, .takes_text = true},
    [OPT_DIR] = {"dir", "X,Y", .numbers = 2},
    [OPT_ANGLE] = {"angle", "DEGREES", .numbers = 1},
    [OPT_FOV] = {"fov", "DEGREES", .numbers = 1},
    [OPT_RANGE] = {"range", "DISTANCE", .numbers = 1},
    [OPT_CLIP] = {"clip", "X0,Y0,X1,Y1", .numbers = 4},
    [OPT_ALL] = {.name = "all"},
    [OPT_BOUNCES] = {"bounces", "N", .numbers = 1, .most = 1e6},
    [OPT_FAN] = {"fan", "N", .numbers = 1, .least = 1, .most = 1e6},
    [OPT_MASK] = {"mask", "BITS", .numbers = 1, .least = 1, .most = UINT32_MAX},
    [OPT_IGNORE] = {"ignore", "INDEX|NAME", .numbers = 1, .takes_text = true,
                    .most = SL_MAX_OBSTACLES},
    [OPT_COLOR] = {"color", "COLOR", .takes_text = true},
    [OPT_SOFT] = {"soft", "RADIUS", .numbers = 1},
    [OPT_RADIUS] = {"radius", "RADIUS", .numbers = 1},
    [OPT_DEPTH] = {"depth", "DISTANCE|whole", .numbers = 1, .takes_text = true},
    [OPT_CELLS] = {.name = "cells"},
    [OPT_SWEEP] = {"sweep", "X,Y", .numbers = 2},
    [OPT_PUSHES] = {"pushes", "N", .numbers = 1, .least = 1, .most = UINT32_MAX},
    [OPT_EYE_HEIGHT] = {"eye-height", "HEIGHT", .numbers = 1},
    [OPT_WALL_HEIGHT] = {"wall-height", "HEIGHT", .numbers = 1},
    [OPT_PITCH] = {"pitch", "DEGREES", .numbers = 1},
    [OPT_MINIMAP] = {.name = "minimap"},
    [OPT_SKY] = {.name = "sky"},
    [OPT_UNLIT] = {.name = "unlit"},
    [OPT_NO_FOG] = {.name = "no-fog"},
    [OPT_FOG] = {.name = "fog"},
    [OPT_FORMAT] = {"format", "geojson|wkt", .takes_text = true},
    [OPT_OUTPUT] = {"output", "FILE", .takes_text = true},
    [OPT_SIZE] = {"size", "WxH", .numbers = 2, .least = 1, .most = 16384},
    [OPT_FRAME] = {"frame", "X0,Y0,X1,Y1|map", .numbers = 4, .takes_text = true},
    [OPT_LEVEL] = {"level", "NAME", .takes_text = true},
    [OPT_LAYER] = {"layer", "NAME", .takes_text = true},
    [OPT_PROPERTY] = {"property", "NAME[=VALUE]", .takes_text = true},
    [OPT_WORLD] = {.name = "world"},
    [OPT_PROJECT] = {"project", "FILE", .takes_text = true},
    [OPT_COORDINATES] = {"coordinates", "flat|degrees", .takes_text = true},
    [OPT_TRACE] = {"trace", "alpha|dark|light", .takes_text = true},
    [OPT_TOLERANCE] = {"tolerance", "PIXELS", .numbers = 1},
    [OPT_STDIN] = {.name = "stdin"},
    [OPT_JSON] = {.name = "json"},
    [OPT_HELP] = {.name = "help"},
};

static bool number_suits(option_id id, double number, problem *why) {
  const option_spec *spec = &option_specs[id];
  if (spec->most != 0) {
    if (number >= spec->least && number <= spec->most && number == floor(number)) return true;
    return refuse(why, BAD_USAGE, "%s takes whole numbers from %.0f to %.0f, not %g", spec->name,
                  spec->least, spec->most, number);
  }
  bool is_length = id == OPT_RANGE || id == OPT_FOV || id == OPT_SOFT || id == OPT_WALL_HEIGHT ||
                   id == OPT_EYE_HEIGHT || id == OPT_DEPTH || id == OPT_TOLERANCE ||
                   id == OPT_RADIUS;
  bool any_size = id == OPT_RANGE || id == OPT_DIR;
  sl_status status = SL_OK;
  if (is_length && number < 0) status = SL_ERROR_NEGATIVE;
  else if (isnan(number) || (isinf(number) && id != OPT_RANGE)) status = SL_ERROR_NOT_FINITE;
  else if (fabs(number) > SL_MAX_COORDINATE && !any_size) status = SL_ERROR_TOO_LARGE;
  return status == SL_OK ||
         refuse(why, BAD_INPUT, "%s %g: %s", spec->name, number, sl_status_text(status));
}

bool value_from_numbers(option_id id, const double *numbers, size_t count, value *out,
                        problem *why) {
  const option_spec *spec = &option_specs[id];
  if (count != (size_t)spec->numbers || count == 0)
    return refuse(why, BAD_USAGE, "%s takes %s, not %zu number%s", spec->name,
                  spec->form ? spec->form : "true or false", count, count == 1 ? "" : "s");
  *out = (value){.given = true};
  for (size_t i = 0; i < count; i++) {
    if (!number_suits(id, numbers[i], why)) return false;
    // Whole turns come off while the angle is in degrees, where that is exact.
    out->numbers[i] = id == OPT_ANGLE ? fmod(numbers[i], 360) : numbers[i];
  }
  return true;
}

/// How many numbers the text lists, of which the first few are kept; 0 if it is not such a list.
static size_t split_numbers(const char *text, char separator, double *numbers) {
  for (size_t count = 0;; count++) {
    char *end = NULL;
    // To strtod, the size 0x10 would be one number.
    double number = separator == 'x' ? (double)strtol(text, &end, 10) : strtod(text, &end);
    if (end == text) return 0;
    if (count < MOST_NUMBERS) numbers[count] = number;
    end += strspn(end, " \t");
    if (*end == '\0') return count + 1;
    if (tolower((unsigned char)*end) != separator) return 0;
    text = end + 1;
  }
}

bool value_from_text(option_id id, const char *text, value *out, problem *why) {
  const option_spec *spec = &option_specs[id];
  double numbers[MOST_NUMBERS] = {0};
  size_t count = spec->numbers ? split_numbers(text, id == OPT_SIZE ? 'x' : ',', numbers) : 0;
  if (count > 0) return value_from_numbers(id, numbers, count, out, why);
  if (!spec->takes_text)
    return refuse(why, BAD_USAGE, "%s takes %s, not '%s'", spec->name,
                  spec->form ? spec->form : "true or false", text);
  *out = (value){.given = true, .text = text};
  return true;
}

sl_box box_of(const value *v) {
  const double *n = v->numbers;
  return (sl_box){{fmin(n[0], n[2]), fmin(n[1], n[3])}, {fmax(n[0], n[2]), fmax(n[1], n[3])}};
}
