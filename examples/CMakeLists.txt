# Adds the program build/examples/NAME, which finds the art from any working directory.
function(flickbook_example name)
  add_executable(example_${name} ${ARGN})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(example_${name} PRIVATE flickbook::io)
  target_compile_definitions(example_${name} PRIVATE
    ART="${PROJECT_SOURCE_DIR}/art/" OUTPUT="${PROJECT_BINARY_DIR}/")
endfunction()

find_package(SDL2 REQUIRED)

function(flickbook_sdl_example name)
  flickbook_example(${name} ${ARGN})
  target_link_libraries(example_${name} PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
endfunction()

flickbook_sdl_example(minimal minimal.c)
flickbook_sdl_example(walk walk.c window.c)
flickbook_sdl_example(crowd crowd.c window.c)
flickbook_sdl_example(courier courier/main.c courier/game.c host.c window.c)
flickbook_sdl_example(village village.c host.c window.c)
flickbook_sdl_example(fight fight/main.c fight/game.c host.c window.c)
add_subdirectory(packed)

find_package(OpenGL QUIET)
if(OPENGL_FOUND)
  flickbook_sdl_example(opengl opengl/main.c opengl/renderer.c)
  target_link_libraries(example_opengl PRIVATE OpenGL::GL)
endif()

find_package(raylib QUIET)
if(raylib_FOUND)
  flickbook_example(raylib raylib.c)
  target_link_libraries(example_raylib PRIVATE raylib)
endif()
