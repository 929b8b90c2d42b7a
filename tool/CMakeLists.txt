# The command-line tool.
pkg_check_modules(TOOL_LIBS REQUIRED IMPORTED_TARGET cairo cairo-svg jansson stb)

file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS *.c)
add_executable(sightline_tool ${tool_sources})
set_target_properties(sightline_tool PROPERTIES OUTPUT_NAME sightline)
target_compile_definitions(sightline_tool PRIVATE _GNU_SOURCE)
target_link_libraries(sightline_tool PRIVATE sightline sightline_levels PkgConfig::TOOL_LIBS)
