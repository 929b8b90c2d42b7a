cmake_minimum_required(VERSION 3.21)
project(sightline VERSION 0.1.0 LANGUAGES C)

option(SIGHTLINE_TOOL "Build the level readers and the command-line tool" ${PROJECT_IS_TOP_LEVEL})
option(SIGHTLINE_TESTS "Build the tests" OFF)
option(SIGHTLINE_BENCH "Offer the benchmark, as the target `bench`" OFF)
option(SIGHTLINE_INSTALL "Take part in `cmake --install`" ${PROJECT_IS_TOP_LEVEL})
include(cmake/exports.cmake)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  set(CMAKE_C_FLAGS_SANITIZE
      "-DSL_CHECKED -O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
set(CMAKE_C_STANDARD 11)
# So that the static libraries can go into a game engine's plug-in.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Exact answers need each operation rounded as it is written, whatever flags a parent project has.
if(MSVC)
  add_compile_options(/fp:precise)
else()
  add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow)
  # Hot code joins tests with & and | on purpose, to take no branch.
  if(CMAKE_C_COMPILER_ID MATCHES Clang)
    add_compile_options(-Wno-unknown-warning-option -Wno-bitwise-instead-of-logical)
  endif()
  # A parent that names no build type should still get a fast library.
  add_compile_options($<$<CONFIG:>:-O2> $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
add_library(sightline ${core_sources})
add_library(sightline::sightline ALIAS sightline)
target_include_directories(sightline PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(sightline PUBLIC $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
# gcc would store a point's two coordinates apart and load them as one vector, which stalls. The
# pixel kernels, though, rely on it to put lanes together.
file(GLOB query_sources src/base/*.c src/index/*.c src/scene/*.c src/ray/*.c src/optimize/*.c
     src/sight/*.c src/sight/envelope/*.c src/overlap/*.c src/move/*.c src/path/*.c)
set_source_files_properties(${query_sources} PROPERTIES COMPILE_OPTIONS
                            $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
sightline_export(sightline include)

if(SIGHTLINE_TOOL)
  find_package(PkgConfig REQUIRED)
  add_subdirectory(levels)
  sightline_export(sightline_levels levels/include)
  add_subdirectory(tool)
  add_subdirectory(examples)
endif()
if(SIGHTLINE_INSTALL)
  include(cmake/install.cmake)
endif()
if(SIGHTLINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tests/docs)
endif()
if(SIGHTLINE_BENCH)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
