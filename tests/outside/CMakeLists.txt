# Someone else's project. It finds an installed Flickbook, or fetches it from the git URL in FETCH.
cmake_minimum_required(VERSION 3.21)
project(outside LANGUAGES C)
enable_testing()

option(WITH_IO "Also build the program that loads files" ON)
set(ART ${PROJECT_SOURCE_DIR}/../../art CACHE PATH "The folder that holds hero.flick")

if(FETCH)
  include(FetchContent)
  FetchContent_Declare(flickbook GIT_REPOSITORY ${FETCH} GIT_TAG main)
  FetchContent_MakeAvailable(flickbook)
else()
  find_package(flickbook 1 REQUIRED)
endif()

# Names that a game might choose, and that must still be free.
foreach(name core io tool bench test_support example_walk)
  add_custom_target(${name})
endforeach()

add_executable(packed packed.c)
target_link_libraries(packed PRIVATE flickbook::core)
flickbook_pack(packed hero ${ART}/hero.flick RAW)
add_test(NAME packed COMMAND packed)

if(WITH_IO)
  add_executable(loader loader.c)
  target_link_libraries(loader PRIVATE flickbook::io)
  add_test(NAME loader COMMAND loader ${ART}/hero.flick)
endif()
