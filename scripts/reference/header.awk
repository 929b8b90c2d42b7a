# Doxygen reads only /// comments. This turns the plain comment that opens a header into its
# description, and each "// ---- Title. Note ----" into a section.

function end_section() {
  if (in_section) print "/// @}\n"
  in_section = 0
}

NR == 1 { print (FILENAME ~ /\/sightline\.h$/ ? "/// @file\n\n/// @mainpage The C library" : "/// @file") }
/^#/ { past_opening = 1 }
/^#ifdef __cplusplus/ { end_section() }
!past_opening { sub(/^\/\//, "///") }

/^\/\/ ---- / {
  heading = $0
  while (heading !~ /----$/ && (getline) > 0) heading = heading substr($0, 3)
  gsub(/^\/\/ ---- | ----$/, "", heading)
  sub(/\. /, "\n/// ", heading)
  end_section()
  print "/// @name " heading "\n/// @{"
  in_section = 1
  next
}

{ print }
