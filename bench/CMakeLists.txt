# One program for each file of rows: bench/NAME.cpp is the target bench_NAME, in build/bench/NAME.
enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
find_package(Threads REQUIRED)

add_library(harness STATIC harness/measure.cpp harness/maps.cpp scenes/generate.cpp scenes/load.cpp
                           scenes/subject.cpp)
target_include_directories(harness PUBLIC .)
target_link_libraries(harness PUBLIC sightline Threads::Threads)
target_compile_definitions(harness PUBLIC PROJECT_DIR="${PROJECT_SOURCE_DIR}"
                                          BUILD_DIR="${PROJECT_BINARY_DIR}")

add_library(peers STATIC peers/box2d.cpp peers/embree.cpp peers/geos.cpp)
target_link_libraries(peers PUBLIC harness box2d embree3 geos_c)

# CGAL takes a minute to compile, so only the programs that need it wait for it.
add_library(cgal_peer STATIC peers/cgal.cpp)
target_compile_options(cgal_peer PRIVATE -march=native -frounding-math -w)
target_link_libraries(cgal_peer PUBLIC harness gmp mpfr)

add_library(detour_peer STATIC peers/detour.cpp peers/detour_map.cpp)
target_compile_options(detour_peer PRIVATE -march=native -frounding-math -w)
target_link_libraries(detour_peer PUBLIC harness DetourTileCache Detour gmp mpfr)

add_custom_target(bench)
file(GLOB programs CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(bench_${name} PRIVATE peers $<TARGET_NAME_IF_EXISTS:sightline_levels>)
  add_dependencies(bench bench_${name})
endforeach()
target_link_libraries(bench_building PRIVATE cgal_peer)
target_link_libraries(bench_paths PRIVATE detour_peer)
target_link_libraries(bench_regions PRIVATE cgal_peer)
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)
target_link_libraries(bench_view PRIVATE PkgConfig::CAIRO)
pkg_check_modules(TCOD REQUIRED IMPORTED_TARGET libtcod)
target_link_libraries(bench_light PRIVATE PkgConfig::TCOD)
pkg_check_modules(MAP_WRITING REQUIRED IMPORTED_TARGET glib-2.0 zlib)
target_link_libraries(bench_levels PRIVATE PkgConfig::MAP_WRITING)
