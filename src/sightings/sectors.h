// How far a region reaches in each sector round its eye, at most. A disc that is farther away than
// that in every sector it covers is hidden, which is far quicker to learn than by sl_region_sees.
#ifndef SL_SIGHTINGS_SECTORS_H
#define SL_SIGHTINGS_SECTORS_H

#include "sightline/sight.h"

enum { SL_SECTOR_COUNT = 128 };

// The arc tolerance that a region must have been computed with.
#define SL_SECTORS_ARC_TOLERANCE (1.0 / 512)

typedef struct sl_sectors {
  sl_vec2 starts[SL_SECTOR_COUNT]; // The unit vector along each sector's first side.
  double depths[SL_SECTOR_COUNT];  // Of the polygon through the region's points.
  double deepest;                  // The greatest of those.
  double bulge;                    // How far the region's arcs may reach outside that polygon.
} sl_sectors;

// Sectors that hold nothing.
void sl_sectors_init(sl_sectors *sectors);
void sl_sectors_measure(sl_sectors *sectors, const sl_region *region);
// Whether the region may meet the disc at `offset` from its eye. The radius must include a margin
// for the rounding of the region's points.
bool sl_sectors_may_reach(const sl_sectors *sectors, sl_vec2 offset, double radius);

#endif
