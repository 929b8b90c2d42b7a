// Convex polygons in Box2D's dynamic tree, with one padded proxy each and no physics world.
#pragma once

#include "harness/maps.hpp"

#include <box2d/b2_dynamic_tree.h>
#include <box2d/b2_polygon_shape.h>

class Box2d {
public:
  // Each body is known by the order of adding.
  void add(const Points &ring);
  void remove_last();
  void set_pose(size_t body, sl_vec2 position, double angle);
  void set_shape(size_t body, const Points &ring);

  // The distance to the first hit, or infinity. The ray has a unit direction and a finite range.
  double cast(const sl_ray &ray) const;

private:
  struct Body {
    b2PolygonShape shape;
    b2Transform pose;
    int32 proxy;

    void set_corners(const Points &ring);
    b2AABB bounds() const;
  };
  struct Nearest;

  b2DynamicTree tree;
  std::vector<Body> bodies;
};
