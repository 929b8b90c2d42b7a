#include "peers/embree.hpp"
#include "harness/measure.hpp"

namespace {
RTCDevice device() {
  static RTCDevice one = rtcNewDevice("threads=1");
  return one;
}

template <class Item>
Item *buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, size_t width,
             size_t count) {
  return (Item *)rtcSetNewGeometryBuffer(geometry, type, 0, format, width * sizeof(Item), count);
}

RTCGeometry quads(const std::vector<Segment> &walls, sl_vec2 origin) {
  RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_QUAD);
  size_t count = walls.size();
  auto *xyz = buffer<float>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, 3, 4 * count);
  auto *index = buffer<unsigned>(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT4, 4, count);
  auto corner = [&](sl_vec2 p, float z) {
    *xyz++ = p.x - origin.x, *xyz++ = p.y - origin.y, *xyz++ = z;
  };
  for (const Segment &wall : walls)
    corner(wall.a, -1e4), corner(wall.b, -1e4), corner(wall.b, 1e4), corner(wall.a, 1e4);
  for (size_t i = 0; i < 4 * count; i++) index[i] = i;
  return geometry;
}

RTCGeometry spheres(const std::vector<Circle> &circles, sl_vec2 origin) {
  RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_SPHERE_POINT);
  auto *xyzr =
      buffer<float>(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT4, 4, circles.size());
  for (const Circle &c : circles)
    for (double value : {c.center.x - origin.x, c.center.y - origin.y, 0.0, c.radius})
      *xyzr++ = value;
  return geometry;
}

void attach(RTCScene scene, RTCGeometry geometry) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
}
} // namespace

Embree::Embree(const World &world) : origin(world.origin), scene(rtcNewScene(device())) {
  // Without the robust flag, rays slip between walls that meet.
  rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
  rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
  attach(scene, quads(world.segments(), origin));
  if (!world.circles.empty()) attach(scene, spheres(world.circles, origin));
  rtcCommitScene(scene);
  require(rtcGetDeviceError(device()) == RTC_ERROR_NONE, "Embree refused a scene");
  rtcInitIntersectContext(&scattered);
  rtcInitIntersectContext(&coherent);
  coherent.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
}

void Embree::fan(sl_vec2 from, const Points &directions, float *depths) {
  alignas(32) const int all[8] = {-1, -1, -1, -1, -1, -1, -1, -1};
  RTCRayHit8 packet{};
  for (int lane = 0; lane < 8; lane++) {
    packet.ray.org_x[lane] = from.x - origin.x;
    packet.ray.org_y[lane] = from.y - origin.y;
    packet.ray.mask[lane] = ~0U;
  }
  for (size_t first = 0; first < directions.size(); first += 8) {
    for (int lane = 0; lane < 8; lane++) {
      packet.ray.dir_x[lane] = directions[first + lane].x;
      packet.ray.dir_y[lane] = directions[first + lane].y;
      packet.ray.tfar[lane] = INFINITY;
      packet.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
    }
    rtcIntersect8(all, scene, &coherent, &packet);
    std::copy_n(packet.ray.tfar, 8, depths + first);
  }
}

void require_mostly(size_t count, const std::string &what,
                    const std::function<bool(size_t)> &agrees) {
  size_t differ = 0;
  for (size_t i = 0; i < count; i++) differ += !agrees(i);
  require(differ <= count / 200, what + ": " + with_commas(differ) + " of " + with_commas(count) +
                                     " differ from the peer");
}
