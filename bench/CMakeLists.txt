# One program for each file of rows: bench/NAME.cpp is the target bench_NAME, in build/bench/NAME.
enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
find_package(Threads REQUIRED)

add_library(harness STATIC harness/measure.cpp harness/maps.cpp)
target_include_directories(harness PUBLIC .)
target_link_libraries(harness PUBLIC sightline Threads::Threads)
target_compile_definitions(harness PUBLIC PROJECT_DIR="${PROJECT_SOURCE_DIR}"
                                          BUILD_DIR="${PROJECT_BINARY_DIR}")

add_custom_target(bench)
file(GLOB programs CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(bench_${name} PRIVATE harness geos_c $<TARGET_NAME_IF_EXISTS:sightline_levels>)
  add_dependencies(bench bench_${name})
endforeach()
