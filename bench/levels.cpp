// Opening Tiled maps: time and peak memory from file to scene, for a whole run of the tool. The
// large map has 100 times the cells of the small, so a ratio of 1 or more is growth no faster than
// theirs.
#include "harness/measure.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <glib.h>
#include <malloc.h>
#include <zlib.h>

namespace {

// Rooms of 12 x 12 cells with gaps in their walls, and some rubble. Tiles 1 and 2 are solid.
std::vector<uint32_t> dungeon(size_t side) {
  std::vector<uint32_t> gids(side * side);
  for (size_t i = 0; i < gids.size(); i++) {
    bool on_wall = i % side % 12 == 0 || i / side % 12 == 0;
    bool solid = uniform() < (on_wall ? 0.9 : 0.01);
    gids[i] = solid ? 1 + (uniform() < 0.2) : 3 + uint32_t(uniform() * 20);
  }
  return gids;
}

void write_numbers(std::ostream &out, const std::vector<uint32_t> &gids) {
  for (size_t i = 0; i < gids.size(); i++) out << (i ? "," : "") << gids[i];
}

void write_packed(std::ostream &out, const std::vector<uint32_t> &gids) {
  uLongf size = compressBound(4 * gids.size());
  std::vector<Bytef> packed(size);
  require(compress2(packed.data(), &size, reinterpret_cast<const Bytef *>(gids.data()),
                    4 * gids.size(), Z_BEST_SPEED) == Z_OK,
          "compressing a layer");
  char *text = g_base64_encode(packed.data(), size);
  out << text;
  g_free(text);
}

void write_map(const std::string &path, const std::string &form, size_t side) {
  std::ofstream out(path);
  if (form == "JSON") {
    out << R"({"tilewidth": 16, "tileheight": 16, "width": )" << side << R"(, "height": )" << side
        << R"(, "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "type": "solid"},)"
        << R"({"id": 1, "type": "solid"}]}], "layers": [{"type": "tilelayer", "data": [)";
    write_numbers(out, dungeon(side));
    out << "]}]}";
    return;
  }
  out << "<map tilewidth='16' tileheight='16' width='" << side << "' height='" << side << "'>"
      << "<tileset firstgid='1'><tile id='0' type='solid'/><tile id='1' type='solid'/></tileset>"
      << "<layer><data encoding=" << (form == "CSV" ? "'csv'>" : "'base64' compression='zlib'>");
  (form == "CSV" ? write_numbers : write_packed)(out, dungeon(side));
  out << "</data></layer></map>";
}

Cost cost_of_opening(const std::string &form, size_t side) {
  std::string path = BUILD_DIR "/bench/level.tmp";
  write_map(path, form, side);
  malloc_trim(0); // A child's peak starts from the size of this process.
  Cost best = {1e18, 1e18};
  for (int pass = 0; pass < 3; pass++) {
    Cost cost = run_program({BUILD_DIR "/sightline", "info", path});
    best = {std::min(best.ns, cost.ns), std::min(best.peak_bytes, cost.peak_bytes)};
  }
  std::remove(path.c_str());
  return best;
}

void report_cost(const std::string &input, Cost cost, Cost baseline) {
  std::string peer = baseline.ns ? "100 x the 200x200 map" : "";
  double target = baseline.ns ? 1 : 0;
  report({"open level", input, peer, target, "tool"}, cost.ns, 100 * baseline.ns);
  report({"open level, peak", input, peer, target, "tool", "B"}, cost.peak_bytes,
         100 * baseline.peak_bytes);
}

} // namespace

void rows() {
  for (std::string form : {"CSV", "zlib", "JSON"}) {
    std::string large = "Tiled " + form + " 2,000x2,000";
    if (!wanted("open level", large)) continue;
    Cost small = cost_of_opening(form, 200);
    report_cost("Tiled " + form + " 200x200", small, {0, 0});
    report_cost(large, cost_of_opening(form, 2000), small);
  }
}
