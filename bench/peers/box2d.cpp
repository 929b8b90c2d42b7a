#include "peers/box2d.hpp"

namespace {
// Box2D's padding is tuned for bodies of about a metre.
constexpr double metres_a_unit = 1.0 / 32;

b2Vec2 in_metres(sl_vec2 p) { return b2Vec2(p.x * metres_a_unit, p.y * metres_a_unit); }
} // namespace

void Box2d::Body::set_corners(const Points &ring) {
  b2Vec2 corners[b2_maxPolygonVertices];
  for (size_t i = 0; i < ring.size(); i++) corners[i] = in_metres(ring[i]);
  shape.Set(corners, ring.size());
}

b2AABB Box2d::Body::bounds() const {
  b2AABB box;
  shape.ComputeAABB(&box, pose, 0);
  return box;
}

void Box2d::add(const Points &ring) {
  Body &body = bodies.emplace_back();
  body.set_corners(ring);
  body.pose.SetIdentity();
  body.proxy = tree.CreateProxy(body.bounds(), (void *)(bodies.size() - 1));
}

void Box2d::remove_last() {
  tree.DestroyProxy(bodies.back().proxy);
  bodies.pop_back();
}

void Box2d::set_pose(size_t index, sl_vec2 position, double angle) {
  Body &body = bodies[index];
  b2Vec2 step = in_metres(position) - body.pose.p;
  body.pose.Set(in_metres(position), angle);
  // The tree stretches its padding along the step, which would be wrong for a leap.
  tree.MoveProxy(body.proxy, body.bounds(), step.LengthSquared() < 1 ? step : b2Vec2_zero);
}

void Box2d::set_shape(size_t index, const Points &ring) {
  Body &body = bodies[index];
  body.set_corners(ring);
  tree.MoveProxy(body.proxy, body.bounds(), b2Vec2_zero);
}

struct Box2d::Nearest {
  const Box2d &world;
  float fraction = INFINITY;

  float RayCastCallback(const b2RayCastInput &input, int32 proxy) {
    const Body &body = world.bodies[(size_t)world.tree.GetUserData(proxy)];
    b2RayCastOutput output;
    if (!body.shape.RayCast(&output, input, body.pose, 0)) return input.maxFraction;
    return fraction = output.fraction;
  }
};

double Box2d::cast(const sl_ray &ray) const {
  sl_vec2 end = {ray.origin.x + ray.range * ray.direction.x,
                 ray.origin.y + ray.range * ray.direction.y};
  Nearest nearest{*this};
  tree.RayCast(&nearest, {in_metres(ray.origin), in_metres(end), 1});
  return nearest.fraction * ray.range;
}
