# A project that uses flickbook_pack packs again when its art changes, and only then.
cmake_minimum_required(VERSION 3.21)

set(art "${WORK}/my art")
file(REMOVE_RECURSE "${WORK}")
file(COPY "${ROOT}/art/bat" DESTINATION "${art}")
file(WRITE "${WORK}/CMakeLists.txt" "cmake_minimum_required(VERSION 3.21)
project(game NONE)
include([[${ROOT}/cmake/FlickbookPack.cmake]])
add_custom_target(game ALL)
flickbook_pack(game game.fkb [[my art]] OPTIONS --padding 2)
")
execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_QUIET
  COMMAND ${CMAKE_COMMAND} -S "${WORK}" -B "${WORK}/build" -G "${GENERATOR}" "-DFLICKBOOK_TOOL=${TOOL}")

# Builds, and expects the tool to report that many drawings, or with "no", not to run.
function(expect drawings)
  execute_process(COMMAND ${CMAKE_COMMAND} --build "${WORK}/build"
                  OUTPUT_VARIABLE said COMMAND_ERROR_IS_FATAL ANY)
  set(packed no)
  if(said MATCHES "([0-9]+) drawings")
    set(packed ${CMAKE_MATCH_1})
  endif()
  if(NOT packed STREQUAL drawings)
    message(FATAL_ERROR "${drawings} drawings should have been packed:\n${said}")
  endif()
  execute_process(COMMAND ${CMAKE_COMMAND} -E sleep 0.1) # so that the next change is later
endfunction()

expect(6)
expect(no)
file(TOUCH "${art}/bat/bat3.bmp")
expect(6)
file(COPY_FILE "${art}/bat/bat0.bmp" "${art}/bat/bat6.bmp")
expect(7)
file(REMOVE "${art}/bat/bat1.bmp")
expect(6)

if(NOT CMAKE_HOST_WIN32)
  file(COPY "${ROOT}/art/coin.png" DESTINATION "${art}/a:b/100% (old)")
  expect(7)
  expect(no)
  file(TOUCH "${art}/a:b/100% (old)/coin.png")
  expect(7)
  file(REMOVE_RECURSE "${art}/a:b")
  expect(6)
endif()
