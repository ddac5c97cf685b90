foreach(name edits moving random_edits saving)
  flickbook_test(editor/${name})
  target_link_libraries(test_editor_${name} PRIVATE flickbook_model)
endforeach()
target_sources(test_editor_random_edits PRIVATE sketch.c)

flickbook_test(editor/command)
target_compile_definitions(test_editor_command PRIVATE FK_WITH_SDL=$<TARGET_EXISTS:flickbook_editor>)
if(NOT TARGET flickbook_editor)
  return()
endif()

add_library(test_studio OBJECT studio.c pointing.c)
target_link_libraries(test_studio PUBLIC test_support flickbook_editing)

foreach(name files paint panels session shapes steps tree viewer widgets window)
  flickbook_test(editor/${name})
  target_link_libraries(test_editor_${name} PRIVATE test_studio)
  set_property(TEST editor/${name} PROPERTY ENVIRONMENT
               LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)
endforeach()

# SDL leaves some of D-Bus's memory behind at exit, so leaks are left to the tests with no window.
set_tests_properties(editor/session editor/window PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
