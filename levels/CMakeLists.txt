# The optional second library: level files to scenes.
set(level_modules glib-2.0 jansson expat zlib libzstd stb)
pkg_check_modules(LEVEL_LIBS REQUIRED IMPORTED_TARGET ${level_modules})

# The demo level is compiled in, as a list of its bytes.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS demo.geojson)
file(READ demo.geojson demo_hex HEX)
string(REGEX REPLACE "(..)" "0x\\1," demo_bytes "${demo_hex}")
file(CONFIGURE OUTPUT demo_bytes.inc CONTENT "${demo_bytes}\n")

file(GLOB_RECURSE level_sources CONFIGURE_DEPENDS src/*.c)
add_library(sightline_levels ${level_sources})
add_library(sightline::levels ALIAS sightline_levels)
target_include_directories(sightline_levels
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE src ../src ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sightline_levels PUBLIC sightline PRIVATE PkgConfig::LEVEL_LIBS)
