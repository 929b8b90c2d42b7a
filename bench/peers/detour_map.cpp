// The free space of a map as convex cells, and those as Detour's polygons.
#include "harness/measure.hpp"
#include "peers/detour.hpp"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>
#include <map>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <set>

namespace {
struct Navmesh {
  Points corners;
  std::vector<std::vector<int>> cells;        // Corners by increasing angle.
  std::map<std::pair<int, int>, int> left_of; // The cell on the left of each side.

  int beyond(int from, int to) const {
    auto found = left_of.find({to, from});
    return found == left_of.end() ? -1 : found->second;
  }
};

Navmesh triangulate(const std::vector<Points> &rings, sl_vec2 in_free_space) {
  using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
  using Storage =
      CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_with_info_2<int, Kernel>,
                                           CGAL::Constrained_triangulation_face_base_2<Kernel>>;
  using Mesh =
      CGAL::Constrained_Delaunay_triangulation_2<Kernel, Storage, CGAL::Exact_predicates_tag>;
  Mesh mesh;
  for (const Points &ring : rings) {
    std::vector<Kernel::Point_2> points;
    for (sl_vec2 p : ring) points.emplace_back(p.x, p.y);
    mesh.insert_constraint(points.begin(), points.end(), true);
  }
  Navmesh result;
  for (auto vertex : mesh.finite_vertex_handles()) {
    vertex->info() = result.corners.size();
    result.corners.push_back({vertex->point().x(), vertex->point().y()});
  }
  std::vector<Mesh::Face_handle> faces{mesh.locate({in_free_space.x, in_free_space.y})};
  std::set<Mesh::Face_handle> reached{faces[0]};
  for (size_t i = 0; i < faces.size(); i++) {
    auto face = faces[i];
    result.cells.push_back(
        {face->vertex(0)->info(), face->vertex(1)->info(), face->vertex(2)->info()});
    for (int k = 0; k < 3; k++) {
      result.left_of[{result.cells[i][k], result.cells[i][(k + 1) % 3]}] = i;
      if (!face->is_constrained(k) && reached.insert(face->neighbor(k)).second)
        faces.push_back(face->neighbor(k));
    }
  }
  return result;
}

// Joins cells across their longest sides first, as Recast does.
void merge_cells(Navmesh &mesh, size_t most_corners) {
  auto turn = [&](int a, int b, int c) {
    sl_vec2 p = mesh.corners[a], q = mesh.corners[b], r = mesh.corners[c];
    return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
  };
  std::multimap<double, std::pair<int, int>, std::greater<>> sides;
  for (auto [side, cell] : mesh.left_of) {
    sl_vec2 a = mesh.corners[side.first], b = mesh.corners[side.second];
    if (side.first < side.second && mesh.beyond(side.first, side.second) >= 0)
      sides.emplace(hypot(a.x - b.x, a.y - b.y), side);
  }
  for (auto [length, side] : sides) {
    auto [a, b] = side;
    int keep = mesh.left_of[{a, b}], drop = mesh.left_of[{b, a}];
    auto &left = mesh.cells[keep], &right = mesh.cells[drop];
    std::rotate(left.begin(), std::find(left.begin(), left.end(), b), left.end());
    std::rotate(right.begin(), std::find(right.begin(), right.end(), a), right.end());
    if (left.size() + right.size() - 2 > most_corners || turn(left.end()[-2], a, right[1]) < 0 ||
        turn(right.end()[-2], b, left[1]) < 0)
      continue;
    for (size_t k = 1; k < right.size(); k++) mesh.left_of[{right[k - 1], right[k]}] = keep;
    left.insert(left.end(), right.begin() + 1, right.end() - 1);
    right.clear();
  }
  mesh.cells.erase(std::remove(mesh.cells.begin(), mesh.cells.end(), std::vector<int>{}),
                   mesh.cells.end());
  mesh.left_of.clear();
  for (size_t i = 0; i < mesh.cells.size(); i++)
    for (size_t k = 0; k < mesh.cells[i].size(); k++)
      mesh.left_of[{mesh.cells[i][k], mesh.cells[i][(k + 1) % mesh.cells[i].size()]}] = i;
}

struct DetourMap : Detour {
  explicit DetourMap(const World &world) {
    constexpr int sides = DT_VERTS_PER_POLYGON;
    Navmesh cells = triangulate(world.rings, world.eyes[0]);
    merge_cells(cells, sides);
    sl_shape border = shape_of(world.rings[0]);
    auto [low, high] = sl_shape_bounds(&border);
    reach = std::max(high.x - low.x, high.y - low.y) / 60000; // Its corners have 16 bits.

    std::vector<unsigned short> corners, polygons(2 * sides * cells.cells.size(), 0xffff),
        flags(cells.cells.size(), 1);
    std::vector<unsigned char> areas(cells.cells.size());
    for (sl_vec2 p : cells.corners)
      for (double v : {p.x - low.x, 0.0, p.y - low.y}) corners.push_back(lround(v / reach));
    for (size_t i = 0; i < cells.cells.size(); i++) {
      std::vector<int> cell(cells.cells[i].rbegin(),
                            cells.cells[i].rend()); // It winds the other way.
      for (size_t k = 0; k < cell.size(); k++) {
        polygons[2 * sides * i + k] = cell[k];
        polygons[2 * sides * i + sides + k] = cells.beyond(cell[(k + 1) % cell.size()], cell[k]);
      }
    }
    dtNavMeshCreateParams params{corners.data(),
                                 int(cells.corners.size()),
                                 polygons.data(),
                                 flags.data(),
                                 areas.data(),
                                 int(areas.size()),
                                 sides};
    params.bmin[0] = low.x, params.bmin[2] = low.y;
    params.bmax[0] = high.x, params.bmax[1] = reach, params.bmax[2] = high.y;
    params.cs = params.ch = params.walkableHeight = params.walkableClimb = reach;
    params.buildBvTree = true;
    unsigned char *data;
    int size;
    require(dtCreateNavMeshData(&params, &data, &size) &&
                dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)) &&
                dtStatusSucceed(query->init(mesh.get(), 65535)),
            "Detour refused the mesh");
  }
};
} // namespace

std::unique_ptr<Detour> detour_of_map(const World &world) {
  return std::make_unique<DetourMap>(world);
}
