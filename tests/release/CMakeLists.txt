# This folder uses only the public headers and the tool, so that it outlives any change to src/.

add_executable(test_release main.c book.c draw.c files.c layout.c play.c)
target_link_libraries(test_release PRIVATE flickbook::io)

foreach(part calls commands)
  add_test(NAME release/${part}
           COMMAND ${CMAKE_COMMAND} -DPART=${part} -DPROGRAM=$<TARGET_FILE:test_release>
                   -DTOOL=$<TARGET_FILE:flickbook::tool> -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${part}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
  set_tests_properties(release/${part} PROPERTIES TIMEOUT 120)
endforeach()
