# Writes a Markdown page's examples to files: each ```c block to PREFIX_LINE.c, and all the ```sh
# blocks that call the tool to PREFIX.sh. Prints the name of each file.

function write(file, text) {
  if (!(file in written)) print file
  written[file] = 1
  printf "%s", text > file
}

function finish() {
  if (language == "c") write(prefix "_" first ".c", "#line " first " \"" FILENAME "\"\n" block)
  if (language == "sh" && calls_tool) write(prefix ".sh", block)
  inside = 0
}

/^ *```/ {
  if (inside) finish()
  else {
    language = substr($1, 4)
    inside = 1; first = FNR + 1; block = ""; calls_tool = 0
  }
  next
}

# Steps that fetch or build the project are not examples of the tool.
inside && language == "sh" && /^ *(make|npm|git|cmake|cd|sudo)( |$)/ { next }

inside {
  if ($0 ~ /(^|[|;(] *|&& *|^ +)(\.\/)?(build\/)?sightline /) calls_tool = 1
  block = block $0 "\n"
}
