# Finds what flickbook::io links, for its own build and for a project that links it statically.
# Sets FLICKBOOK_IO_LIBRARIES.

# For libraries whose distributions ship no CMake package everywhere.
function(flickbook_find name header)
  if(TARGET flickbook::${name})
    return()
  endif()
  find_path(FLICKBOOK_${name}_INCLUDE ${header})
  find_library(FLICKBOOK_${name}_LIBRARY NAMES ${name} lib${name})
  if(NOT FLICKBOOK_${name}_INCLUDE OR NOT FLICKBOOK_${name}_LIBRARY)
    message(FATAL_ERROR "flickbook::io needs lib${name} and its headers. Install them, or "
                        "configure with -DFLICKBOOK_IO=OFF for the core alone.")
  endif()
  add_library(flickbook::${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(flickbook::${name} PROPERTIES
    IMPORTED_LOCATION "${FLICKBOOK_${name}_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${FLICKBOOK_${name}_INCLUDE}")
endfunction()

find_package(PNG REQUIRED)
find_package(GIF 5 REQUIRED)
find_package(EXPAT REQUIRED)
flickbook_find(deflate libdeflate.h)
flickbook_find(jansson jansson.h)
set(FLICKBOOK_IO_LIBRARIES PNG::PNG GIF::GIF EXPAT::EXPAT flickbook::deflate flickbook::jansson)

if(FLICKBOOK_WEBP)
  flickbook_find(webp webp/decode.h)
  list(APPEND FLICKBOOK_IO_LIBRARIES flickbook::webp)
endif()
