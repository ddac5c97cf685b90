# How the project's own C is compiled. Nothing here reaches a project that uses it.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(MSVC)
  add_compile_options(/W3 /utf-8 $<$<BOOL:${FLICKBOOK_WERROR}>:/WX>)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  # A fused multiply-add rounds differently, and pixels must be the same on every processor.
  add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
                      -Wstrict-prototypes -Wmissing-prototypes
                      $<$<BOOL:${FLICKBOOK_WERROR}>:-Werror>)
endif()

if(MINGW)
  add_compile_options(-Wno-float-conversion) # which its own isnan sets off
endif()

if(FLICKBOOK_SANITIZE)
  add_compile_options(-fsanitize=${FLICKBOOK_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_compile_definitions(FK_SANITIZED)
  add_link_options(-fsanitize=${FLICKBOOK_SANITIZE})
endif()

if(FLICKBOOK_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Sets `variable` to the C files in the given folders and below.
function(flickbook_sources variable)
  list(TRANSFORM ARGN APPEND /*.c)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Has a folder's libraries and programs written to the top of the build folder.
macro(flickbook_output_at_top)
  foreach(kind ARCHIVE LIBRARY RUNTIME)
    if(NOT CMAKE_${kind}_OUTPUT_DIRECTORY)
      set(CMAKE_${kind}_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    endif()
  endforeach()
endmacro()
