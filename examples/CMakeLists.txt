# These need SDL2, which `make play` and `make stealth` install.
pkg_check_modules(SDL2 IMPORTED_TARGET sdl2)
if(SDL2_FOUND)
  add_executable(walk EXCLUDE_FROM_ALL walk.c)
  target_link_libraries(walk PRIVATE sightline_levels PkgConfig::SDL2)
  add_executable(stealth EXCLUDE_FROM_ALL stealth.c)
  target_link_libraries(stealth PRIVATE sightline PkgConfig::SDL2)
endif()
