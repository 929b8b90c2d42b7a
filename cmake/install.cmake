# What `cmake --install` puts in place: libraries, headers, the tool, a CMake package and .pc files.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sightline)
# The .pc files find the rest from their own place, so that an installation can be moved.
file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# Installs a library, the headers in a folder, and NAME.pc from cmake/NAME.pc.in.
function(sightline_install target headers name)
  install(TARGETS ${target} EXPORT ${name}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${name}-targets NAMESPACE sightline:: DESTINATION ${package_dir})
  install(DIRECTORY ${headers}/ TYPE INCLUDE)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

sightline_install(sightline include sightline)

if(SIGHTLINE_TOOL)
  # Only a static library leaves its users to link what it needs.
  if(NOT BUILD_SHARED_LIBS)
    get_directory_property(level_modules DIRECTORY levels DEFINITION level_modules)
    list(JOIN level_modules " " level_link_modules)
  endif()
  set_target_properties(sightline_levels PROPERTIES EXPORT_NAME levels)
  sightline_install(sightline_levels levels/include sightline-levels)
  install(TARGETS sightline_tool)
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH tool_to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
    set_target_properties(sightline_tool PROPERTIES INSTALL_RPATH ${origin}/${tool_to_libraries})
    set_target_properties(sightline_levels PROPERTIES INSTALL_RPATH ${origin})
  endif()
endif()

configure_file(cmake/sightline-config.cmake.in sightline-config.cmake @ONLY)
write_basic_package_version_file(sightline-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/sightline-config.cmake
              ${PROJECT_BINARY_DIR}/sightline-config-version.cmake DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)
