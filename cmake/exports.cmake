# Makes a shared library export what the public headers in a folder declare, and nothing else. They
# are read first under default visibility, so no declaration needs an export macro.
function(sightline_export target folder)
  if(NOT BUILD_SHARED_LIBS)
    return()
  endif()
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden WINDOWS_EXPORT_ALL_SYMBOLS ON
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(NOT WIN32)
    file(GLOB headers ${PROJECT_SOURCE_DIR}/${folder}/*.h)
    list(JOIN headers "\"\n#include \"" includes)
    set(exports ${PROJECT_BINARY_DIR}/${target}_exports.h)
    file(CONFIGURE OUTPUT ${exports} CONTENT
         "#pragma GCC visibility push(default)\n#include \"${includes}\"\n#pragma GCC visibility pop\n")
    target_compile_options(${target} PRIVATE -include ${exports})
  endif()
endfunction()
