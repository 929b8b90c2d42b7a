// Sightline: exact, fast answers to a 2D game's geometric questions. MIT licence.
//
// These rules hold for every call, unless its own comment says otherwise:
// - Pointers must not be NULL, except an allocator, options or a filter: there NULL means the
//   defaults. No call keeps a pointer that it is given.
// - Coordinates are finite and at most SL_MAX_COORDINATE in size. Given anything else, a call that
//   returns sl_status names the cause, and any other call returns false or 0.
// - A `capacity` is the room in your array, in items and not bytes.
// - A call that fails changes nothing. The library never prints or aborts.
// - There is no global state. Any number of threads may share an object through const pointers;
//   a call that takes it by a plain pointer needs it to itself.
// - Angles are radians, from +x towards +y.
#ifndef SIGHTLINE_H
#define SIGHTLINE_H

#include "sightline/base.h"
#include "sightline/fog.h"
#include "sightline/light.h"
#include "sightline/mask.h"
#include "sightline/move.h"
#include "sightline/overlap.h"
#include "sightline/path.h"
#include "sightline/scene.h"
#include "sightline/shape.h"
#include "sightline/sight.h"
#include "sightline/sightings.h"
#include "sightline/trace.h"
#include "sightline/view.h"

#endif
