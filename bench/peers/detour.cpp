#include "peers/detour.hpp"

#include "harness/measure.hpp"

#include <cstring>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>

Detour::Detour() : mesh(new dtNavMesh), query(new dtNavMeshQuery) {}
Detour::~Detour() = default;

double Detour::path(sl_vec2 from, sl_vec2 to) {
  constexpr int most = 4096;
  static dtPolyRef corridor[most];
  static float points[most][3];
  static const dtQueryFilter filter;
  const float ends[2][3] = {{float(from.x), 0, float(from.y)}, {float(to.x), 0, float(to.y)}};
  const float box[3] = {reach, reach, reach};
  dtPolyRef polygons[2];
  int count = 0;
  for (int i : {0, 1}) query->findNearestPoly(ends[i], box, &filter, &polygons[i], nullptr);
  query->findPath(polygons[0], polygons[1], ends[0], ends[1], &filter, corridor, &count, most);
  query->findStraightPath(ends[0], ends[1], corridor, count, points[0], nullptr, nullptr, &count,
                          most);
  double length = 0;
  for (int i = 1; i < count; i++)
    length += hypot(points[i][0] - points[i - 1][0], points[i][2] - points[i - 1][2]);
  return length;
}

namespace {
constexpr int tile_voxels = 32;

struct NoCompression : dtTileCacheCompressor {
  int maxCompressedSize(int size) override { return size; }
  dtStatus compress(const uint8_t *from, int size, uint8_t *to, int, int *written) override {
    memcpy(to, from, *written = size);
    return DT_SUCCESS;
  }
  dtStatus decompress(const uint8_t *from, int size, uint8_t *to, int room, int *written) override {
    return compress(from, std::min(size, room), to, room, written);
  }
};

struct AllWalkable : dtTileCacheMeshProcess {
  void process(dtNavMeshCreateParams *params, uint8_t *, unsigned short *flags) override {
    std::fill_n(flags, params->polyCount, 1);
  }
};
} // namespace

struct DetourTiles::Cache {
  TileGrid grid;
  float voxel;
  dtNavMesh *mesh;
  dtTileCacheAlloc allocator{};
  NoCompression compressor{};
  AllWalkable process{};
  dtTileCache tiles{};

  int voxels_per_cell() const { return grid.cell / voxel; }

  // Whether the voxel and those around it are in no solid cell.
  bool is_walkable(int x, int y) const {
    int size = grid.side * voxels_per_cell();
    if (x < 1 || y < 1 || x + 1 >= size || y + 1 >= size) return false;
    for (int row : {(y - 1) / voxels_per_cell(), (y + 1) / voxels_per_cell()})
      for (int column : {(x - 1) / voxels_per_cell(), (x + 1) / voxels_per_cell()})
        if (grid.solid[row * grid.side + column]) return false;
    return true;
  }

  void fill_layer(int tile_x, int tile_y, uint8_t *areas, uint8_t *connections) const {
    constexpr int steps[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    bool walkable[tile_voxels + 2][tile_voxels + 2];
    for (int y = -1; y <= tile_voxels; y++)
      for (int x = -1; x <= tile_voxels; x++)
        walkable[y + 1][x + 1] = is_walkable(tile_x * tile_voxels + x, tile_y * tile_voxels + y);
    for (int i = 0; i < tile_voxels * tile_voxels; i++) {
      if (!walkable[i / tile_voxels + 1][i % tile_voxels + 1]) continue;
      areas[i] = DT_TILECACHE_WALKABLE_AREA;
      for (int k = 0; k < 4; k++) {
        int x = i % tile_voxels + steps[k][0], y = i / tile_voxels + steps[k][1];
        bool is_portal = x < 0 || y < 0 || x == tile_voxels || y == tile_voxels;
        connections[i] |= walkable[y + 1][x + 1] << (k + 4 * is_portal);
      }
    }
  }

  void build_tile(int x, int y) {
    uint8_t heights[tile_voxels * tile_voxels] = {}, areas[sizeof heights] = {};
    uint8_t connections[sizeof heights] = {};
    fill_layer(x, y, areas, connections);
    float side = tile_voxels * voxel;
    dtTileCacheLayerHeader header{DT_TILECACHE_MAGIC,
                                  DT_TILECACHE_VERSION,
                                  x,
                                  y,
                                  0,
                                  {x * side, 0, y * side},
                                  {(x + 1) * side, voxel, (y + 1) * side},
                                  0,
                                  1,
                                  tile_voxels,
                                  tile_voxels,
                                  0,
                                  tile_voxels - 1,
                                  0,
                                  tile_voxels - 1};
    uint8_t *data;
    int size;
    dtBuildTileCacheLayer(&compressor, &header, heights, areas, connections, &data, &size);
    if (const dtCompressedTile *old = tiles.getTileAt(x, y, 0))
      tiles.removeTile(tiles.getTileRef(old), nullptr, nullptr);
    dtCompressedTileRef added;
    require(dtStatusSucceed(tiles.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, &added)) &&
                dtStatusSucceed(tiles.buildNavMeshTile(added, mesh)),
            "Detour refused a tile");
  }

  void catch_up() {
    for (bool is_done = false; !is_done;) tiles.update(0, mesh, &is_done);
  }
};

DetourTiles::DetourTiles(TileGrid grid, double radius)
    : cache(new Cache{std::move(grid), float(radius), mesh.get()}) {
  reach = 2 * radius;
  float voxel = cache->voxel;
  int side = (cache->grid.side * cache->voxels_per_cell() + tile_voxels - 1) / tile_voxels;
  dtTileCacheParams params{{0, 0, 0}, voxel, voxel, tile_voxels, tile_voxels, voxel,
                           voxel,     voxel, 1.3F,  side * side, 1024};
  dtNavMeshParams layout{{0, 0, 0}, tile_voxels * voxel, tile_voxels * voxel, side * side, 1024};
  require(dtStatusSucceed(
              cache->tiles.init(&params, &cache->allocator, &cache->compressor, &cache->process)) &&
              dtStatusSucceed(mesh->init(&layout)) &&
              dtStatusSucceed(query->init(mesh.get(), 65535)),
          "Detour refused the tile cache");
  for (int i = 0; i < side * side; i++) cache->build_tile(i % side, i / side);
}

DetourTiles::~DetourTiles() = default;

void DetourTiles::set_cell(uint32_t column, uint32_t row, bool solid) {
  cache->grid.solid[row * cache->grid.side + column] = solid;
  // The cell blocks one voxel around it, and a tile's portals depend on one more.
  int per_cell = cache->voxels_per_cell();
  auto tile_of = [&](int cell, int voxels) { return (cell * per_cell + voxels) / tile_voxels; };
  for (int y = tile_of(row, -2); y <= tile_of(row + 1, 1); y++)
    for (int x = tile_of(column, -2); x <= tile_of(column + 1, 1); x++) cache->build_tile(x, y);
}

uint32_t DetourTiles::add_door(sl_box box) {
  float radius = cache->voxel;
  const float low[3] = {float(box.min.x) - radius, -radius, float(box.min.y) - radius};
  const float high[3] = {float(box.max.x) + radius, radius, float(box.max.y) + radius};
  dtObstacleRef door;
  require(dtStatusSucceed(cache->tiles.addBoxObstacle(low, high, &door)), "Detour refused a door");
  cache->catch_up();
  return door;
}

void DetourTiles::remove_door(uint32_t door) {
  cache->tiles.removeObstacle(door);
  cache->catch_up();
}
