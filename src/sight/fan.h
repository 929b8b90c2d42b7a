// What the WebAssembly exports know of fans, beyond the public calls.
#ifndef SL_SIGHT_FAN_H
#define SL_SIGHT_FAN_H

#include "sightline.h"

// From now on, each of the results' ids holds the bits of a double of that value, as JavaScript
// wants it. Converting once a wall is far cheaper than once a ray.
void sl_fan_give_ids_as_doubles(sl_fan *fan);

#endif
