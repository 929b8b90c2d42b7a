// A world in Embree: each wall is a tall quad, and each circle a sphere.
#pragma once

#include "scenes/scenes.hpp"

#include <embree3/rtcore.h>
#include <functional>

class Embree {
public:
  explicit Embree(const World &world);
  ~Embree() { rtcReleaseScene(scene); }
  Embree(const Embree &) = delete;

  // `reach` and the answers are in lengths of `along`.
  RTCRay ray(sl_vec2 from, sl_vec2 along, float reach = INFINITY) const {
    float x = from.x - origin.x, y = from.y - origin.y;
    return {x, y, 0, 0, float(along.x), float(along.y), 0, 0, reach, ~0U, 0, 0};
  }

  static RTCRayHit unanswered(const RTCRay &ray) {
    RTCRayHit cast;
    cast.ray = ray;
    cast.hit.geomID = cast.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    return cast;
  }
  static bool found(const RTCRayHit &cast) { return cast.hit.geomID != RTC_INVALID_GEOMETRY_ID; }

  RTCRayHit cast(const RTCRay &ray) {
    RTCRayHit answer = unanswered(ray);
    rtcIntersect1(scene, &scattered, &answer);
    return answer;
  }

  double depth(sl_vec2 from, sl_vec2 along, float reach = INFINITY) {
    RTCRayHit answer = cast(ray(from, along, reach));
    return found(answer) ? answer.ray.tfar : INFINITY;
  }

  bool sees(sl_vec2 from, sl_vec2 to) {
    RTCRay sight = ray(from, {to.x - from.x, to.y - from.y}, 1);
    rtcOccluded1(scene, &scattered, &sight);
    return sight.tfar >= 0;
  }

  void cast_stream(std::vector<RTCRayHit> &casts) {
    rtcIntersect1M(scene, &scattered, casts.data(), casts.size(), sizeof casts[0]);
  }
  void occlude_stream(std::vector<RTCRay> &rays) {
    rtcOccluded1M(scene, &scattered, rays.data(), rays.size(), sizeof rays[0]);
  }

  // Casts in 8-wide packets. `directions` holds a multiple of 8.
  void fan(sl_vec2 from, const Points &directions, float *depths);

private:
  sl_vec2 origin;
  RTCScene scene;
  RTCIntersectContext scattered, coherent;
};

// Whether a distance from Embree, which works in 32-bit floats, matches ours.
inline bool nearly(double ours, double embrees) {
  return ours == embrees || fabs(ours - embrees) < 0.01 * (1 + fmin(ours, embrees));
}

// Requires agrees(i) for all but one in 200, since rounding turns some of Embree's grazing rays.
void require_mostly(size_t count, const std::string &what,
                    const std::function<bool(size_t)> &agrees);
