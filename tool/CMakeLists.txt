# The command-line tool.
pkg_check_modules(TOOL_LIBS REQUIRED IMPORTED_TARGET cairo cairo-svg glib-2.0 jansson stb)

# All but main(), so that tests can ask hundreds of questions without a process for each.
file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM tool_sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(tool_commands OBJECT ${tool_sources})
target_compile_definitions(tool_commands PRIVATE _GNU_SOURCE)
target_link_libraries(tool_commands PUBLIC sightline sightline_levels PkgConfig::TOOL_LIBS)

add_executable(sightline_tool main.c)
set_target_properties(sightline_tool PROPERTIES OUTPUT_NAME sightline)
target_link_libraries(sightline_tool PRIVATE tool_commands)
