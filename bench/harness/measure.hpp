// Timing and reporting for the benchmark's programs, which bench/run.js joins into one table.
//
// A program defines rows(). Its arguments are words that pick rows. With PROFILE=SECONDS in the
// environment each row runs our side alone for that long, for a profiler to watch.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

// Measures every row that is wanted. Each program defines it.
void rows();

struct Row {
  std::string job, input;
  std::string peer;  // The peer or baseline that runs; empty if there is none.
  double target = 0; // The least that the ratio, peer over ours, should be; 0 for no target.
  std::string interface = "C"; // Or "tool".
  std::string unit = "ns";     // Or "B", for memory.
  std::string fastest = "";    // A library that is not packaged, to quote the ratio against...
  double lead = 1;             // ...and how many times faster than the peer it was recorded to be.

  Row through(const std::string &library, double recorded_lead) const;
};

// Whether the command line picks this row. Ask before building its input.
bool wanted(const std::string &job, const std::string &input);

// Ends the program unless `holds`. Use it to check answers before timing them.
void require(bool holds, const std::string &what);

// Prints a row of figures that you measured yourself. `peer` is 0 if there is none.
void report(const Row &row, double ours, double peer = 0);

// The next number in [0, 1). wanted() restarts the sequence, so picking rows changes no input.
double uniform();
inline double uniform(double low, double high) { return low + (high - low) * uniform(); }
void restart_uniform(unsigned seed = 1);

double now_ns();

// Does some work and returns the nanoseconds that it took for each operation.
using Pass = std::function<double()>;

// Runs the two in turn and reports the best pass of each. `peer` may be empty.
void compare_passes(const Row &row, const Pass &ours, const Pass &peer);

// A pass over query(0) to query(count - 1), which must return something that depends on its work.
template <class Query> Pass pass_of(size_t count, Query query) {
  return [count, query]() mutable {
    double start = now_ns();
    for (size_t i = 0; i < count; i++) {
      auto answer = query(i);
      asm volatile("" : : "g"(answer) : "memory"); // So that the call cannot be optimised away.
    }
    return (now_ns() - start) / count;
  };
}

// Choose `count` so that the slower side's pass takes from 5 to 50 ms.
template <class Ours, class Peer> void compare(const Row &row, size_t count, Ours ours, Peer peer) {
  compare_passes(row, pass_of(count, ours), pass_of(count, peer));
}
template <class Ours> void measure(const Row &row, size_t count, Ours ours) {
  compare_passes(row, pass_of(count, ours), nullptr);
}

struct Cost {
  double ns, peak_bytes;
};

// Runs a program, which must succeed, and discards its output. `input` is a file for its stdin.
Cost run_program(const std::vector<std::string> &arguments, const std::string &input = "/dev/null");

// 1000000 as "1,000,000".
std::string with_commas(size_t number);
