#include "harness/measure.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <random>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {
constexpr int most_passes = 9;
constexpr double row_budget_ns = 0.2e9;

std::vector<std::string> picks;
std::mt19937_64 engine(1);

void profile(const Row &row, const Pass &ours, double seconds) {
  double best = INFINITY;
  for (double end = now_ns() + seconds * 1e9; now_ns() < end;) best = std::min(best, ours());
  report(row, best);
}
} // namespace

Row Row::through(const std::string &library, double recorded_lead) const {
  Row row = *this;
  row.fastest = library;
  row.lead = recorded_lead;
  return row;
}

bool wanted(const std::string &job, const std::string &input) {
  restart_uniform();
  std::string name = job + " " + input;
  return std::all_of(picks.begin(), picks.end(), [&](const std::string &word) {
    return word[0] == '=' ? word.substr(1) == job : strcasestr(name.c_str(), word.c_str()) != NULL;
  });
}

void require(bool holds, const std::string &what) {
  if (holds) return;
  fprintf(stderr, "wrong: %s\n", what.c_str());
  exit(1);
}

void report(const Row &row, double ours, double peer) {
  printf("%s\t%s\t%s\t%s\t%.6g\t%s\t%.6g\t%g\t%s\t%g\n", row.job.c_str(), row.interface.c_str(),
         row.input.c_str(), row.unit.c_str(), ours, row.peer.c_str(), peer, row.target,
         row.fastest.c_str(), row.lead);
  fflush(stdout);
}

double uniform() { return (engine() >> 11) * 0x1p-53; }
void restart_uniform(unsigned seed) { engine.seed(seed); }

double now_ns() {
  auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::nano>(now).count();
}

void compare_passes(const Row &row, const Pass &ours, const Pass &peer) {
  if (const char *seconds = getenv("PROFILE")) return profile(row, ours, atof(seconds));
  double our_best = INFINITY, peer_best = peer ? INFINITY : 0, start = now_ns();
  for (int pass = 1; pass <= most_passes; pass++) {
    our_best = std::min(our_best, ours());
    if (peer) peer_best = std::min(peer_best, peer());
    // The first pass warms the caches, so a second is worth some more time.
    if (now_ns() - start > (pass == 1 ? 5 : 1) * row_budget_ns) break;
  }
  report(row, our_best, peer_best);
}

Cost run_program(const std::vector<std::string> &arguments, const std::string &input) {
  std::vector<char *> argv;
  for (const std::string &argument : arguments)
    argv.push_back(const_cast<char *>(argument.c_str()));
  argv.push_back(nullptr);
  double start = now_ns();
  pid_t child = fork();
  if (child == 0) {
    if (dup2(open(input.c_str(), O_RDONLY), 0) == 0 && dup2(open("/dev/null", O_WRONLY), 1) == 1)
      execv(argv[0], argv.data());
    _exit(127);
  }
  int status = 1;
  rusage usage{};
  require(child > 0 && wait4(child, &status, 0, &usage) == child && status == 0,
          arguments[0] + " failed");
  return {now_ns() - start, usage.ru_maxrss * 1024.0};
}

std::string with_commas(size_t number) {
  std::string text = std::to_string(number);
  for (int at = int(text.size()) - 3; at > 0; at -= 3) text.insert(at, ",");
  return text;
}

int main(int argc, char **argv) {
  picks.assign(argv + 1, argv + argc);
  rows();
}
