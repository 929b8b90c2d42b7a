// The maps in the folder that the environment's MAPS names.
#pragma once

#include <filesystem>
#include <sightline.h>
#include <string>
#include <vector>

using Points = std::vector<sl_vec2>;

// NAME.wkt holds a ring a line, the outer wall first; NAME.pts holds "x y" points in free space.
struct MapFile {
  std::string name;
  std::filesystem::path path; // Of the .wkt file.

  std::vector<Points> rings() const; // Without the repeated first point.
  Points eyes() const;
};

// By name; none if MAPS is not set.
std::vector<MapFile> map_files();

// How many times faster than its packaged peer the fastest library ran, by the lines "JOB INPUT
// TIMES" of fastest.tsv in bench/ or among the maps; 0 if that is not recorded.
double recorded_lead(const std::string &job, const std::string &input);
