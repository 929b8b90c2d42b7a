# A user's project. With SIGHTLINE_URL it fetches Sightline; otherwise it finds an installation.
cmake_minimum_required(VERSION 3.21)
project(game C)

if(SIGHTLINE_URL)
  include(FetchContent)
  FetchContent_Declare(sightline GIT_REPOSITORY ${SIGHTLINE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(sightline)
else()
  find_package(sightline 0.1 REQUIRED COMPONENTS levels)
  add_executable(level_game level_game.c)
  target_link_libraries(level_game PRIVATE sightline::levels)
endif()

add_executable(game game.c)
target_link_libraries(game PRIVATE sightline::sightline)
