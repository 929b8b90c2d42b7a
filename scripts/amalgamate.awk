# Prints each file named on the input, with the headers under `root` that it includes put in place.
# A header with an include guard goes in once, and a kernel once for each instruction set.

function exists(path,    line) {
  if (path in is_open) return 1
  if ((getline line < path) < 0) return 0
  close(path)
  return 1
}

function quoted(line,    parts) {
  split(line, parts, "\"")
  return parts[2]
}

function include(name, from,    beside) {
  beside = from
  sub(/[^\/]*$/, name, beside)
  if (exists(beside)) return expand(beside)
  if (exists(root "/" name)) return expand(root "/" name)
  if (exists("include/" name)) return # The joined source starts with the joined header.
  print from ": cannot find " name > "/dev/stderr"
  exit 1
}

# `target` counts the instruction sets within base/each_target.h, and is 0 outside it.
function expand(path,    line, directives, targets) {
  if (path in guarded || (target && seen[path, target]++)) return
  is_open[path] = 1
  print "\n// ==== " path " ===="
  while ((getline line < path) > 0) {
    if (line ~ /^#/ && !directives++ && line ~ /^#ifndef [A-Z0-9_]*_H$/) guarded[path] = 1
    if (line ~ /^#define SL_KERNEL "/) kernel = quoted(line)
    else if (line ~ /^#include SL_KERNEL/) {
      target = ++targets
      include(kernel, path)
      target = 0
    } else if (line ~ /^#include "/) include(quoted(line), path)
    else print line
  }
  close(path)
  delete is_open[path]
}

{ expand($0) }
