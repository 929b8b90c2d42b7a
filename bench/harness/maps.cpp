#include "harness/maps.hpp"
#include "harness/measure.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

namespace {
std::filesystem::path maps_folder() {
  const char *folder = getenv("MAPS");
  return folder ? folder : "";
}

Points read_points(std::istream &&numbers) {
  Points points;
  for (sl_vec2 p; numbers >> p.x >> p.y;) points.push_back(p);
  return points;
}
} // namespace

std::vector<Points> MapFile::rings() const {
  std::vector<Points> rings;
  std::ifstream file(path);
  for (std::string line; getline(file, line);) {
    if (line.find('(') == line.npos) continue;
    std::replace(line.begin(), line.end(), ',', ' ');
    Points ring = read_points(std::istringstream(line.substr(line.rfind('(') + 1)));
    require(ring.size() > 3 && line.rfind('(') < line.find(')'),
            path.string() + " must hold one closed ring a line");
    ring.pop_back();
    rings.push_back(ring);
  }
  require(!rings.empty(), path.string() + " holds no rings");
  return rings;
}

Points MapFile::eyes() const {
  std::filesystem::path points = std::filesystem::path(path).replace_extension("pts");
  Points eyes = read_points(std::ifstream(points));
  require(!eyes.empty(), points.string() + " must hold points in the map's free space");
  return eyes;
}

std::vector<MapFile> map_files() {
  std::vector<MapFile> maps;
  if (maps_folder().empty()) return maps;
  require(is_directory(maps_folder()), "MAPS: " + maps_folder().string() + " is not a folder");
  for (const auto &entry : std::filesystem::directory_iterator(maps_folder()))
    if (entry.path().extension() == ".wkt") maps.push_back({entry.path().stem(), entry.path()});
  std::sort(maps.begin(), maps.end(), [](auto &a, auto &b) { return a.name < b.name; });
  return maps;
}

double recorded_lead(const std::string &job, const std::string &input) {
  for (const auto &folder : {maps_folder(), std::filesystem::path(PROJECT_DIR "/bench")}) {
    std::ifstream table(folder / "fastest.tsv");
    std::string its_job, its_input;
    for (double lead; table >> its_job >> its_input >> lead;)
      if (its_job == job && its_input == input) return lead;
  }
  return 0;
}
