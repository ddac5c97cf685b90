# The target `bench` is the program build/bench/bench, with a module for each peer that is installed.

set(FLICKBOOK_BENCH_ART ${PROJECT_SOURCE_DIR}/../shared/corpus/bench CACHE PATH
    "The benchmark's art; the project's own stands in for any that is not there")

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.c draw/*.c pack/*.c play/*.c)
add_executable(bench ${sources})
target_include_directories(bench PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bench PRIVATE flickbook::io Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(bench PRIVATE _XOPEN_SOURCE=700 PROJECT_DIR="${PROJECT_SOURCE_DIR}"
  BUILD_DIR="${PROJECT_BINARY_DIR}" BENCH_ART="${FLICKBOOK_BENCH_ART}")

# Otherwise a short loop, on either side of a race, is slower whenever it lands across a boundary.
target_compile_options(bench PRIVATE $<$<C_COMPILER_ID:GNU>:-falign-loops=32>)

add_executable(bench_loading load/growth.c
  ${PROJECT_SOURCE_DIR}/tests/support/forge.c ${PROJECT_SOURCE_DIR}/tests/support/ledger.c)
set_target_properties(bench_loading PROPERTIES OUTPUT_NAME loading)
target_include_directories(bench_loading PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(bench_loading PRIVATE _XOPEN_SOURCE=700)
target_compile_options(bench_loading PRIVATE -Wno-conversion -Wno-sign-conversion)
target_link_libraries(bench_loading PRIVATE flickbook::io flickbook::deflate)
add_dependencies(bench bench_loading)

# SDL2 and SDL3 share symbol names, so the program links no peer. Makes NAME.so from the sources
# that follow, if the library was found.
function(bench_module name library)
  if(NOT TARGET ${library})
    file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${name}.so)
    return()
  endif()
  add_library(bench_${name} MODULE ${ARGN})
  set_target_properties(bench_${name} PROPERTIES
    OUTPUT_NAME ${name} PREFIX "" SUFFIX .so C_VISIBILITY_PRESET default)
  target_include_directories(bench_${name} PRIVATE .)
  target_compile_definitions(bench_${name} PRIVATE WITH_${name})
  target_link_libraries(bench_${name} PRIVATE ${library} flickbook::core)
  add_dependencies(bench bench_${name})
endfunction()

find_package(SDL2 CONFIG QUIET)
find_package(SDL3 CONFIG QUIET)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(pixman QUIET IMPORTED_TARGET pixman-1)
  pkg_check_modules(stb QUIET IMPORTED_TARGET stb)
endif()

bench_module(SDL2 SDL2::SDL2 peers/sdl.c)
bench_module(SDL2_queue SDL2::SDL2 peers/sdl_queue.c)
bench_module(SDL3 SDL3::SDL3 peers/sdl.c)
bench_module(pixman PkgConfig::pixman peers/pixman.c)
bench_module(stb_rect_pack PkgConfig::stb peers/stb.c)
