flickbook_test(examples/fight ${PROJECT_SOURCE_DIR}/examples/fight/game.c)

if(NOT FLICKBOOK_SDL)
  return()
endif()

# Mesa and X keep memory past exit, so leaks are left to the runs with no display.
foreach(name headless window)
  flickbook_test(examples/${name})
  add_dependencies(test_examples_${name} example_minimal example_walk
                   example_courier example_crowd example_village example_fight)
endforeach()
set_tests_properties(examples/window PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
if(TARGET example_opengl)
  add_dependencies(test_examples_window example_opengl)
  target_compile_definitions(test_examples_window PRIVATE WITH_OPENGL)
endif()
