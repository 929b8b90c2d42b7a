// CGAL's exact triangular expansion, over the free space inside the first of rings that do not
// cross.
#pragma once

#include <sightline/base.h>
#include <vector>

using Points = std::vector<sl_vec2>;

class Cgal {
public:
  // Builds the arrangement and its triangulation.
  explicit Cgal(const std::vector<Points> &rings);

  // The first call also builds the point locator. The result lasts until the next.
  const Points &visibility(sl_vec2 eye);

private:
  struct State;
  State *state; // Never freed: tearing it down takes longer than the measurement.
};
