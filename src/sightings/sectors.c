#include "sightings/sectors.h"

#include "base/vec.h"

// At the tolerance t a chord spans an angle of at most 2 acos(1 - t) = 0.12502, and its arc strays
// from it by tan(0.12502 / 4) / 2 of its length.
#define SECTOR_BULGE_PER_LENGTH 0.0157

enum { SECTORS_PER_QUADRANT = SL_SECTOR_COUNT / 4, SECTOR_MASK = SL_SECTOR_COUNT - 1 };

// The vector's pseudo-angle, in sectors: how far round the diamond |x| + |y| = 1 it points. It
// grows by at most SECTORS_PER_QUADRANT for each radian.
static double sector_coordinate(sl_vec2 v) {
  double x = v.x / (fabs(v.x) + fabs(v.y));
  return SECTORS_PER_QUADRANT * (2 - copysign(1 + x, v.y));
}

void sl_sectors_init(sl_sectors *sectors) {
  *sectors = (sl_sectors){.bulge = 0};
  for (int i = 0; i < SL_SECTOR_COUNT; i++) {
    double quadrants = (double)i / SECTORS_PER_QUADRANT;
    double x = fabs(quadrants - 2) - 1;
    sl_vec2 start = {x, copysign(1 - fabs(x), 2 - quadrants)};
    sectors->starts[i] = sl_scale(start, 1 / sl_length(start));
  }
}

static void deepen_sector(sl_sectors *sectors, unsigned sector, double depth) {
  double *known = &sectors->depths[sector & SECTOR_MASK];
  *known = sl_max(depth, *known);
}

// A point of the outline, as seen from the eye.
typedef struct sector_corner {
  sl_vec2 offset;
  double depth;
  unsigned sector;
} sector_corner;

static sector_corner sector_corner_at(sl_vec2 offset) {
  double depth = sl_length(offset);
  return (sector_corner){offset, depth, depth > 0 ? (unsigned)sector_coordinate(offset) : 0};
}

// Within a sector an edge is deepest at one of its ends, or where it crosses one of the sides. An
// edge that points at the eye or runs backwards round it has no region on its near side.
static void deepen_sectors_between(sl_sectors *sectors, sector_corner a, sector_corner b) {
  double area = sl_cross(a.offset, b.offset);
  if (area <= 0) return;
  sl_vec2 along = sl_sub(b.offset, a.offset);
  double deepest = sl_max(a.depth, b.depth);
  for (unsigned sector = a.sector; (sector ^ b.sector) & SECTOR_MASK; sector++) {
    double slope = sl_cross(sectors->starts[(sector + 1) & SECTOR_MASK], along);
    double depth = area < deepest * slope ? area / slope : deepest;
    deepen_sector(sectors, sector, depth);
    deepen_sector(sectors, sector + 1, depth);
  }
}

void sl_sectors_measure(sl_sectors *sectors, const sl_region *region) {
  const sl_vec2 *points = sl_region_points(region);
  size_t count = sl_region_count(region);
  SL_ASSERT(count > 0);
  sl_vec2 eye = sl_region_eye(region).position;
  for (int i = 0; i < SL_SECTOR_COUNT; i++) sectors->depths[i] = 0;
  sectors->deepest = 0;
  double longest_squared = 0;
  sector_corner previous = sector_corner_at(sl_sub(points[count - 1], eye));
  for (size_t i = 0; i < count; i++) {
    sector_corner corner = sector_corner_at(sl_sub(points[i], eye));
    deepen_sector(sectors, corner.sector, corner.depth);
    sectors->deepest = sl_max(corner.depth, sectors->deepest);
    deepen_sectors_between(sectors, previous, corner);
    sl_vec2 along = sl_sub(corner.offset, previous.offset);
    longest_squared = sl_max(longest_squared, sl_dot(along, along));
    previous = corner;
  }
  sectors->bulge = SECTOR_BULGE_PER_LENGTH * sqrt(longest_squared);
}

bool sl_sectors_may_reach(const sl_sectors *sectors, sl_vec2 offset, double radius) {
  radius += sectors->bulge;
  double reach = sectors->deepest + radius;
  if (sl_dot(offset, offset) > reach * reach) return false;
  double gap = sl_length(offset) - radius;
  if (gap <= radius) return true;
  // Half the disc's angle is asin(radius / distance), which is less than radius / gap.
  double half = SECTORS_PER_QUADRANT * radius / gap;
  double middle = SL_SECTOR_COUNT + sector_coordinate(offset);
  unsigned last = (unsigned)(middle + half);
  for (unsigned sector = (unsigned)(middle - half); sector <= last; sector++)
    if (sectors->depths[sector & SECTOR_MASK] >= gap) return true;
  return false;
}
