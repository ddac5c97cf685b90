# Each tests/FOLDER/NAME_test.c is a cmocka program, and the test FOLDER/NAME.
# A test with the label `cmake` checks the build's own rules, so sanitizers and coverage leave it out.

if(BUILD_SHARED_LIBS)
  message(FATAL_ERROR "The tests call the libraries' inner functions, so they need a static build.")
endif()

# The other folders need POSIX and flickbook::io.
if(WIN32 OR NOT FLICKBOOK_IO)
  add_subdirectory(everywhere)
  return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/flickbook-dependencies.cmake)
flickbook_find(cmocka cmocka.h)
if(NOT TARGET flickbook::cmocka)
  message(FATAL_ERROR "The tests need cmocka and its headers.")
endif()

if(NOT MSVC)
  add_compile_options(-Wno-conversion -Wno-sign-conversion)
endif()

flickbook_sources(support_sources support)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(test_support PUBLIC flickbook::io flickbook::cmocka ${FLICKBOOK_IO_LIBRARIES})
target_compile_definitions(test_support PUBLIC
  _XOPEN_SOURCE=700 _DARWIN_C_SOURCE FK_WITH_WEBP=$<BOOL:${FLICKBOOK_WEBP}>
  FK_WITH_JPEG=$<BOOL:${FLICKBOOK_JPEG}>
  PROJECT_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")

# Adds the program test_FOLDER_NAME from FOLDER/NAME_test.c and any further sources.
function(flickbook_test name)
  string(MAKE_C_IDENTIFIER test_${name} target)
  add_executable(${target} ${PROJECT_SOURCE_DIR}/tests/${name}_test.c ${ARGN})
  target_link_libraries(${target} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES TIMEOUT 400 SKIP_RETURN_CODE 77)
endfunction()

# A folder that needs more than that has a CMakeLists.txt of its own.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/CMakeLists.txt$" "")
list(REMOVE_ITEM folders outside) # a project of its own, which uses the installed package
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()

file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.c)
list(TRANSFORM tests REPLACE "_test.c$" "")
foreach(test IN LISTS tests)
  get_filename_component(folder ${test} DIRECTORY)
  if(NOT folder IN_LIST folders)
    flickbook_test(${test})
  endif()
endforeach()

# tools/fit-grid-weights runs this. Like the tests, it calls the library's inner functions.
add_executable(grid_clues ${PROJECT_SOURCE_DIR}/tools/grid_clues.c)
target_include_directories(grid_clues PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(grid_clues PRIVATE flickbook::io)
