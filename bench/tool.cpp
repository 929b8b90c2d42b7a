// The command-line tool, as whole runs: start-up, reading the map and printing are all counted.
#include "scenes/subject.hpp"

#include <fstream>
#include <sstream>
#include <unistd.h>

namespace {

using Words = std::vector<std::string>;

const std::filesystem::path folder =
    std::filesystem::temp_directory_path() / ("sightline-bench-" + std::to_string(getpid()));

std::string spelled(sl_vec2 point, const char *separator = ",") {
  std::ostringstream text;
  text.precision(17);
  text << point.x << separator << point.y;
  return text.str();
}

std::string saved_map(Subject &subject) {
  auto path = folder / (subject.name + ".wkt");
  if (exists(path)) return path;
  std::ofstream file(path);
  for (const Points &ring : subject.world().rings) {
    bool is_border = &ring == subject.world().rings.data();
    file << (is_border ? "LINESTRING (" : "POLYGON ((");
    for (sl_vec2 point : ring) file << spelled(point, " ") << ", ";
    file << spelled(ring[0], " ") << (is_border ? ")\n" : "))\n");
  }
  return path;
}

// Runs take milliseconds each, so a few are enough.
void time_runs(const std::string &job, Subject &subject, Words words, size_t questions = 1,
               const std::string &input = "/dev/null") {
  words.insert(words.begin() + 1, saved_map(subject));
  words.insert(words.begin(), BUILD_DIR "/sightline");
  double best = INFINITY, spent = 0;
  for (int i = 0; i < 5 && spent < 2e8; i++) {
    double ns = run_program(words, input).ns;
    best = std::min(best, ns);
    spent += ns;
  }
  Row row{job, subject.name, ""};
  row.interface = "tool";
  report(row, best / questions);
}

void single_runs(Subject &subject) {
  const std::string picture = folder / "picture.png";
  const std::pair<std::string, Words> jobs[] = {
      {"info", {"info", "--json"}},
      {"light", {"light", "--at", "EYE", "--json"}},
      {"light -o PNG", {"light", "--at", "EYE", "-o", picture}},
      {"cast", {"cast", "--from", "EYE", "--angle", "20", "--json"}},
      {"sees", {"sees", "--from", "EYE", "--to", "0,0", "--json"}},
      {"overlap", {"overlap", "--json"}},
      {"view -o PNG", {"view", "--at", "EYE", "--angle", "20", "-o", picture}},
      {"convert", {"convert"}}};
  for (auto [job, words] : jobs) {
    if (!wanted(job, subject.name)) continue;
    for (std::string &word : words)
      if (word == "EYE") word = spelled(subject.world().eye(0));
    time_runs(job, subject, words);
  }
}

void stream(Subject &subject, const std::string &command, size_t count) {
  if (!wanted(command + " --stdin, a line", subject.name)) return;
  const std::string path = folder / "questions.jsonl";
  std::ofstream file(path);
  for (const sl_ray &ray : rays_in(subject.world(), count)) {
    file << (command == "light" ? "{\"at\":[" : "{\"from\":[") << spelled(ray.origin);
    if (command == "cast") file << "],\"dir\":[" << spelled(ray.direction);
    if (command == "sees") file << "],\"to\":[" << spelled(subject.world().eye(uniform(0, 1e6)));
    file << "]}\n";
  }
  file.close();
  time_runs(command + " --stdin, a line", subject, {command, "--stdin"}, count, path);
}

} // namespace

void rows() {
  create_directories(folder);
  for (size_t edges : {100, 100000}) {
    Subject town = town_subject(edges);
    single_runs(town);
    stream(town, "cast", 100000);
    stream(town, "sees", 100000);
    stream(town, "light", 2000);
  }
  remove_all(folder);
}
