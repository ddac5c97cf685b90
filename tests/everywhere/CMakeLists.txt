add_library(test_workout STATIC book.c pictures.c traces.c)
target_include_directories(test_workout PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_workout PUBLIC flickbook::core)

add_executable(test_everywhere_hash hash.c)
target_link_libraries(test_everywhere_hash PRIVATE test_workout)
add_test(NAME everywhere/hash COMMAND test_everywhere_hash)

if(NOT FLICKBOOK_IO)
  return()
endif()

add_executable(test_everywhere_disk disk.c)
target_include_directories(test_everywhere_disk PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_everywhere_disk PRIVATE flickbook::io)
add_test(NAME everywhere/disk COMMAND test_everywhere_disk)

set(tool ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:flickbook_tool>)
add_test(NAME everywhere/unicode COMMAND ${CMAKE_COMMAND} "-DTOOL=${tool}"
         -P ${CMAKE_CURRENT_SOURCE_DIR}/unicode.cmake)

if(UNIX)
  find_package(Threads REQUIRED)
  flickbook_test(everywhere/threads)
  target_link_libraries(test_everywhere_threads PRIVATE test_workout Threads::Threads)
endif()
