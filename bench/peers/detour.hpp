// Detour, over a navigation mesh of a frozen map or over its tile cache.
#pragma once

#include "scenes/scenes.hpp"

#include <memory>

class dtNavMesh;
class dtNavMeshQuery;

class Detour {
public:
  Detour();
  virtual ~Detour();

  // The length of its path, which is often not the shortest.
  double path(sl_vec2 from, sl_vec2 to);

protected:
  std::unique_ptr<dtNavMesh> mesh;
  std::unique_ptr<dtNavMeshQuery> query;
  float reach = 0; // How far from a point to look for its polygon.
};

// For a point. Its polygons are the map's own triangles, merged as Recast merges them.
std::unique_ptr<Detour> detour_of_map(const World &world);

// For one radius, which is also the size of a voxel: the coarsest that can hold it. The layers are
// written straight from the grid and not compressed, which spares the peer Recast's work.
class DetourTiles : public Detour {
public:
  DetourTiles(TileGrid grid, double radius);
  ~DetourTiles() override;

  void set_cell(uint32_t column, uint32_t row, bool solid);
  uint32_t add_door(sl_box box);
  void remove_door(uint32_t door);

private:
  struct Cache;
  std::unique_ptr<Cache> cache;
};
