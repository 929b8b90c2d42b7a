# A test for each C example in the README and the manual, and for each page's examples of the tool.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages} examples.awk)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(run_example ${CMAKE_CURRENT_SOURCE_DIR}/run_example $<TARGET_FILE:sightline_tool>)

foreach(page IN LISTS pages)
  cmake_path(GET page STEM page_name)
  execute_process(
    COMMAND awk -v prefix=docs_${page_name} -f ${CMAKE_CURRENT_SOURCE_DIR}/examples.awk ${page}
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} OUTPUT_VARIABLE examples COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" examples "${examples}")
  foreach(example IN LISTS examples)
    cmake_path(GET example STEM name)
    if(example MATCHES "\\.c$")
      add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/${example})
      target_compile_options(${name} PRIVATE -Werror)
      target_link_libraries(${name} PRIVATE sightline_levels)
      add_test(NAME ${name} COMMAND ${run_example} $<TARGET_FILE:${name}>)
    else()
      add_test(NAME ${name} COMMAND ${run_example} sh -ex ${CMAKE_CURRENT_BINARY_DIR}/${example})
    endif()
  endforeach()
endforeach()
