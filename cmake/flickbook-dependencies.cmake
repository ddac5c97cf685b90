# Finds what flickbook::io links, for its own build and for a project that links it statically.
# Sets FLICKBOOK_IO_LIBRARIES to their targets, and FLICKBOOK_MISSING to those that are not there.

# Makes flickbook::NAME, if it can, for a library that has no CMake package on some systems.
function(flickbook_find name header)
  if(TARGET flickbook::${name})
    return()
  endif()
  find_path(FLICKBOOK_${name}_INCLUDE ${header})
  find_library(FLICKBOOK_${name}_LIBRARY NAMES ${name} lib${name})
  mark_as_advanced(FLICKBOOK_${name}_INCLUDE FLICKBOOK_${name}_LIBRARY)
  if(FLICKBOOK_${name}_INCLUDE AND FLICKBOOK_${name}_LIBRARY)
    add_library(flickbook::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(flickbook::${name} PROPERTIES
      IMPORTED_LOCATION "${FLICKBOOK_${name}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${FLICKBOOK_${name}_INCLUDE}")
  endif()
endfunction()

# On macOS, other programs' frameworks carry old copies of png.h and gif_lib.h.
if(NOT DEFINED CMAKE_FIND_FRAMEWORK OR CMAKE_FIND_FRAMEWORK STREQUAL "FIRST")
  set(CMAKE_FIND_FRAMEWORK LAST)
endif()

find_package(PNG QUIET)
find_package(GIF 5.1.9 QUIET) # older releases, such as 5.1.4, lack DGifGetImageHeader
find_package(EXPAT QUIET)
flickbook_find(deflate libdeflate.h)
flickbook_find(jansson jansson.h)
set(FLICKBOOK_IO_LIBRARIES PNG::PNG GIF::GIF EXPAT::EXPAT flickbook::deflate flickbook::jansson)

if(FLICKBOOK_WEBP)
  flickbook_find(webp webp/decode.h)
  list(APPEND FLICKBOOK_IO_LIBRARIES flickbook::webp)
endif()

if(FLICKBOOK_JPEG)
  find_package(JPEG QUIET)
  list(APPEND FLICKBOOK_IO_LIBRARIES JPEG::JPEG)
endif()

set(FLICKBOOK_MISSING "")
foreach(library IN LISTS FLICKBOOK_IO_LIBRARIES)
  if(NOT TARGET ${library})
    string(REGEX REPLACE ".*::" "lib" library ${library})
    string(REPLACE libGIF "giflib (5.1.9 or later)" library ${library})
    string(REPLACE libJPEG libjpeg-turbo library ${library})
    string(TOLOWER "${FLICKBOOK_MISSING} ${library}" FLICKBOOK_MISSING)
  endif()
endforeach()
