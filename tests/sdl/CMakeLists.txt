if(NOT FLICKBOOK_SDL)
  return()
endif()
find_package(SDL2 REQUIRED)

flickbook_test(sdl/adapter)
target_link_libraries(test_sdl_adapter PRIVATE SDL2::SDL2)

# The same program on a GPU's path. Mesa keeps memory past exit, so leaks are left to the run above.
add_test(NAME sdl/adapter_opengl COMMAND test_sdl_adapter opengl)
set_tests_properties(sdl/adapter_opengl PROPERTIES
  TIMEOUT 300 SKIP_RETURN_CODE 77 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)

# CI must not pass by leaving this test out.
if("$ENV{CI}" STREQUAL "true")
  set(needed REQUIRED)
endif()
find_package(OpenGL QUIET ${needed})
if(OPENGL_FOUND)
  flickbook_test(sdl/opengl ${PROJECT_SOURCE_DIR}/examples/opengl/renderer.c)
  target_include_directories(test_sdl_opengl PRIVATE ${PROJECT_SOURCE_DIR}/examples/opengl)
  target_link_libraries(test_sdl_opengl PRIVATE SDL2::SDL2 OpenGL::GL)
  set_tests_properties(sdl/opengl PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()
