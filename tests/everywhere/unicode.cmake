# Runs each command of the tool on paths in many scripts. It is CMake, so that it runs on Windows.
# Usage: cmake -DTOOL=PROGRAM -P unicode.cmake     It works in the current folder.
cmake_minimum_required(VERSION 3.21)

set(art "${CMAKE_CURRENT_LIST_DIR}/../../art")
set(folder "絵 🦊")

# Fails unless the tool exits with that status, and what it says holds that text.
function(expect status text)
  execute_process(COMMAND ${TOOL} ${ARGN} ENCODING UTF-8
                  RESULT_VARIABLE result OUTPUT_VARIABLE said ERROR_VARIABLE said)
  string(FIND "${said}" "${text}" at)
  if(NOT result EQUAL status OR at EQUAL -1)
    message(FATAL_ERROR "${ARGN}: wanted ${status} and '${text}', but got ${result} and:\n${said}")
  endif()
endfunction()

function(expect_file path)
  if(NOT EXISTS "${CMAKE_CURRENT_BINARY_DIR}/${folder}/${path}")
    message(FATAL_ERROR "${folder}/${path} was not written")
  endif()
endfunction()

file(REMOVE_RECURSE "${folder}")
file(WRITE "${folder}/ήρωας.flick" "source лиса.png cell 32x32\nclip 歩く row 1\n")
file(COPY_FILE "${art}/hero.png" "${folder}/лиса.png")

expect(0 "歩く" info "${folder}/ήρωας.flick" --confined)
expect(0 "100\tstep\t歩く\t9" trace "${folder}/ήρωας.flick" --clip 歩く)
expect(1 "${folder}/없음.png" info "${folder}/없음.png")

expect(0 "" render "${folder}/ήρωας.flick" -o "${folder}/جديد/шаг%d.png")
expect_file("جديد/шаг7.png")
expect(0 "step\tшаг\t7" trace "${folder}/جديد")
expect(0 "\t7" trace "${folder}/جديد/шаг%d.png")
expect(1 "also an input" render "${folder}/лиса.png" --cell 32x32 -o "${folder}/./лиса.png")

expect(0 "" unpack "${folder}/ήρωας.flick" -o "${folder}/ß")
expect_file("ß/47.png")

expect(0 "${folder}/лиса.flick" init "${folder}/лиса.png")
expect_file("лиса.flick")
expect(1 "already exists" init "${folder}/лиса.png")

foreach(atlas 本.fkb 本.json 本.json) # the last replaces a file
  expect(0 "${atlas}" pack "${folder}/ήρωας.flick" -o "${folder}/${atlas}")
  expect_file(${atlas})
  expect(0 "歩く" info "${folder}/${atlas}")
endforeach()

file(REMOVE_RECURSE "${folder}")
