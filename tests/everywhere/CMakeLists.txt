add_library(test_workout STATIC book.c outfits.c pictures.c traces.c ../support/wardrobe.c)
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
  # Configuring with the header of an old giflib must stop, and name the version that is needed.
  set(old_giflib ${CMAKE_CURRENT_BINARY_DIR}/old-giflib)
  file(WRITE ${old_giflib}/include/gif_lib.h
       "#define GIFLIB_MAJOR 5\n#define GIFLIB_MINOR 1\n#define GIFLIB_RELEASE 4\n")
  add_test(NAME everywhere/old_giflib
           COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${old_giflib}/build
                   -G ${CMAKE_GENERATOR} -DGIF_INCLUDE_DIR=${old_giflib}/include)
  set_tests_properties(everywhere/old_giflib PROPERTIES
                       LABELS cmake PASS_REGULAR_EXPRESSION "giflib[ \n]+\\(5\\.1\\.9")

  find_package(Threads REQUIRED)
  flickbook_test(everywhere/threads)
  target_link_libraries(test_everywhere_threads PRIVATE test_workout Threads::Threads)
endif()
