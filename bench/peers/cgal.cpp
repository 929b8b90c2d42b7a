#include "peers/cgal.hpp"

#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arr_trapezoid_ric_point_location.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Arrangement = CGAL::Arrangement_2<CGAL::Arr_segment_traits_2<Kernel>>;

struct Cgal::State {
  Arrangement walls, seen;
  CGAL::Triangular_expansion_visibility_2<Arrangement, CGAL::Tag_true> expansion;
  CGAL::Arr_trapezoid_ric_point_location<Arrangement> locator;
  bool can_locate = false;
  Points region;
};

Cgal::Cgal(const std::vector<Points> &rings) : state(new State) {
  std::vector<Arrangement::X_monotone_curve_2> edges;
  for (const Points &ring : rings)
    for (size_t i = 0; i < ring.size(); i++) {
      sl_vec2 a = ring[i], b = ring[(i + 1) % ring.size()];
      edges.emplace_back(Kernel::Point_2(a.x, a.y), Kernel::Point_2(b.x, b.y));
    }
  CGAL::insert_non_intersecting_curves(state->walls, edges.begin(), edges.end());
  state->expansion.attach(state->walls);
}

const Points &Cgal::visibility(sl_vec2 eye) {
  if (!state->can_locate) {
    state->locator.with_guarantees(false);
    state->locator.attach(state->walls);
    state->can_locate = true;
  }
  Kernel::Point_2 at(eye.x, eye.y);
  auto face = boost::get<Arrangement::Face_const_handle>(state->locator.locate(at));
  auto edge = state->expansion.compute_visibility(at, face, state->seen)->outer_ccb(), first = edge;
  state->region.clear();
  do {
    const auto &corner = edge->target()->point().approx();
    state->region.push_back({CGAL::to_double(corner.x()), CGAL::to_double(corner.y())});
  } while (++edge != first);
  return state->region;
}
