# One program, AREA_test, for each folder that holds *_test.c files.
find_package(PkgConfig REQUIRED)
pkg_check_modules(TEST_LIBS REQUIRED IMPORTED_TARGET cmocka gmp)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c reference/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ../src)
target_link_libraries(test_support PUBLIC sightline PkgConfig::TEST_LIBS)

add_library(test_main OBJECT main.c)
target_link_libraries(test_main PUBLIC test_support)

file(GLOB areas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
list(TRANSFORM areas REPLACE "/.*" "")
list(REMOVE_DUPLICATES areas)
foreach(area IN LISTS areas)
  file(GLOB sources CONFIGURE_DEPENDS ${area}/*.c)
  add_executable(${area}_test ${sources})
  target_link_libraries(${area}_test PRIVATE test_main $<TARGET_NAME_IF_EXISTS:sightline_levels>)
  target_compile_definitions(${area}_test PRIVATE PROJECT_DIR="${PROJECT_SOURCE_DIR}"
                                                  BUILD_DIR="${PROJECT_BINARY_DIR}")
  add_test(NAME ${area} COMMAND ${area}_test)
endforeach()

add_executable(soak soak/soak.c)
target_link_libraries(soak PRIVATE test_support)
add_test(NAME soak COMMAND soak 1)

if(TARGET walk)
  foreach(game walk stealth)
    add_dependencies(view_test ${game})
    add_test(NAME ${game} COMMAND xvfb-run -a -s "-screen 0 1280x720x24"
                                  ${CMAKE_CURRENT_SOURCE_DIR}/view/${game}.sh $<TARGET_FILE:${game}>)
  endforeach()
endif()

if(TARGET tool_test)
  target_link_libraries(tool_test PRIVATE tool_commands)
  add_dependencies(tool_test sightline_tool)
endif()

# fuzz/run_levels links these; here they are only compiled, so that they keep up with the readers.
if(TARGET sightline_levels)
  target_include_directories(levels_test PRIVATE ../levels/src)
  file(GLOB level_fuzzers CONFIGURE_DEPENDS fuzz/*_fuzz.c fuzz/level_fuzzing.c)
  add_library(level_fuzzers OBJECT ${level_fuzzers})
  target_include_directories(level_fuzzers
    PRIVATE . $<TARGET_PROPERTY:sightline_levels,INCLUDE_DIRECTORIES>)
endif()
