# cmake -DOUT=FOLDER -P cmake/JoinCore.cmake
# Writes the core as two files, FOLDER/flickbook.c and FOLDER/flickbook.h.
cmake_minimum_required(VERSION 3.21)

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)

# Sets `result` to a file's text, with the project's own includes in place. A header goes in once, and
# an .inc each time.
function(expand result file)
  set(${result} "" PARENT_SCOPE)
  get_property(seen GLOBAL PROPERTY "seen ${file}")
  if(seen AND file MATCHES "\\.h$")
    return()
  endif()
  set_property(GLOBAL PROPERTY "seen ${file}" TRUE)

  file(READ "${root}/${file}" rest)
  set(text "\n/* ${file} */\n")
  while(rest MATCHES "#include (\"|<flickbook/)([^\">]+)[\">]")
    set(directive "${CMAKE_MATCH_0}")
    set(name "${CMAKE_MATCH_2}")
    set(included "src/${name}")
    if(NOT CMAKE_MATCH_1 STREQUAL "\"" OR file MATCHES "^include/")
      set(included "include/flickbook/${name}")
    endif()
    string(FIND "${rest}" "${directive}" start)
    string(LENGTH "${directive}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(SUBSTRING "${rest}" ${end} -1 rest)
    expand(inner "${included}")
    string(APPEND text "${before}${inner}")
  endwhile()
  set(${result} "${text}${rest}" PARENT_SCOPE)
endfunction()

file(READ "${root}/LICENSE" licence)
set(notice "/* The core of Flickbook, joined by its build. Changes belong in its sources.

Compile flickbook.c as C11, and link the maths library. For the same pixels on every processor,
give GCC and Clang -ffp-contract=off.

${licence}*/\n")

expand(header include/flickbook/flickbook.h)
set(source [[#include "flickbook.h"

/* The core's headers hold a few inline functions that only the rest of the library calls. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-function"
#pragma clang diagnostic ignored "-Wunneeded-internal-declaration"
#endif
]])
file(GLOB_RECURSE files RELATIVE "${root}" "${root}/src/base/*.c" "${root}/src/book/*.c"
     "${root}/src/draw/*.c" "${root}/src/play/*.c")
foreach(file IN LISTS files)
  expand(text "${file}")
  string(APPEND source "${text}")
endforeach()

string(REGEX REPLACE "\n\n\n+" "\n\n" header "${notice}${header}")
string(REGEX REPLACE "\n\n\n+" "\n\n" source "${notice}${source}")
file(WRITE "${OUT}/flickbook.h" "${header}")
file(WRITE "${OUT}/flickbook.c" "${source}")
