// The rule of sl_region_sees by brute force, on the exact reference's region.
#ifndef TESTS_SIGHT_SEES_REFERENCE_H
#define TESTS_SIGHT_SEES_REFERENCE_H

#include "reference/region.h"

// `walls` and `filter` are those that the region was made from.
bool ref_region_sees(const ref_region *region, const ref_walls *walls, model_filter filter,
                     const sl_shape *shape);

#endif
