cmake_minimum_required(VERSION 3.21)

file(STRINGS include/flickbook/base.h version REGEX "define FK_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(flickbook VERSION ${version} DESCRIPTION "Frame animation for C" LANGUAGES C)

include(CMakeDependentOption)

option(FLICKBOOK_IO "Build flickbook::io and the tool; off, the core needs no dependency" ON)
option(FLICKBOOK_WEBP "Read WebP, with libwebp" ON)
option(FLICKBOOK_JPEG "Read JPEG, if libjpeg-turbo is found" ON)
option(FLICKBOOK_SDL "Build the editor and the examples, with SDL2" ${PROJECT_IS_TOP_LEVEL})
option(FLICKBOOK_INSTALL "Generate the install rules" ${PROJECT_IS_TOP_LEVEL})
option(FLICKBOOK_WERROR "Treat warnings as errors" OFF)
option(FLICKBOOK_TESTS "Build the tests, most of them with cmocka" OFF)
cmake_dependent_option(FLICKBOOK_FUZZ "Build the fuzzers, with clang's libFuzzer" OFF FLICKBOOK_TESTS OFF)
cmake_dependent_option(FLICKBOOK_BENCH "Build the benchmark" OFF "FLICKBOOK_IO;UNIX" OFF)
set(FLICKBOOK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# A project that could build 1.0.0, which did not read JPEG, must not fail for lack of this library.
if(FLICKBOOK_IO AND FLICKBOOK_JPEG)
  find_package(JPEG QUIET)
  if(NOT JPEG_FOUND)
    message(WARNING "JPEG files will not load, because libjpeg-turbo was not found. Install it "
                    "and run CMake again, or configure with -DFLICKBOOK_JPEG=OFF.")
    set(FLICKBOOK_JPEG OFF)
  endif()
endif()

include(cmake/Compiling.cmake)
include(cmake/FlickbookPack.cmake)
include(cmake/Single.cmake)
add_subdirectory(src)

# Inside another project, the tool is built only if something there uses it.
if(FLICKBOOK_IO AND (PROJECT_IS_TOP_LEVEL OR FLICKBOOK_INSTALL))
  add_subdirectory(apps)
elseif(FLICKBOOK_IO)
  add_subdirectory(apps EXCLUDE_FROM_ALL)
endif()

if(FLICKBOOK_INSTALL)
  include(cmake/Installing.cmake)
endif()

if(FLICKBOOK_SDL AND FLICKBOOK_IO AND PROJECT_IS_TOP_LEVEL)
  add_subdirectory(examples)
endif()

if(FLICKBOOK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(FLICKBOOK_BENCH)
  add_subdirectory(bench)
endif()
