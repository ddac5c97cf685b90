foreach(name files json pack round_trip scale watch)
  flickbook_test(pack/${name})
  add_dependencies(test_pack_${name} flickbook_tool)
endforeach()

if(CMAKE_CROSSCOMPILING)
  return()
endif()

# It links neither library, and sees none of their headers.
add_executable(test_pack_embedded embedded_test.c ${FLICKBOOK_SINGLE_DIR}/flickbook.c)
set_source_files_properties(${FLICKBOOK_SINGLE_DIR}/flickbook.c PROPERTIES GENERATED TRUE)
add_dependencies(test_pack_embedded flickbook_single)
target_include_directories(test_pack_embedded PRIVATE ${FLICKBOOK_SINGLE_DIR})
target_link_libraries(test_pack_embedded PRIVATE flickbook::cmocka $<$<BOOL:${UNIX}>:m>)
flickbook_pack(test_pack_embedded odd-names ../fixtures/pack/names.flick RAW)
add_test(NAME pack/embedded COMMAND test_pack_embedded)

# CMake rewrites a depfile in its own way for each generator, so Make is tried beside this build's.
function(test_repacking name generator)
  add_test(NAME pack/${name} COMMAND ${CMAKE_COMMAND} -DTOOL=$<TARGET_FILE:flickbook_tool>
    -DROOT=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name}
    "-DGENERATOR=${generator}" -P ${CMAKE_CURRENT_SOURCE_DIR}/repack.cmake)
  set_tests_properties(pack/${name} PROPERTIES LABELS cmake)
endfunction()
test_repacking(repack "${CMAKE_GENERATOR}")
find_program(MAKE_PROGRAM make)
if(MAKE_PROGRAM AND NOT CMAKE_GENERATOR MATCHES "Makefiles")
  test_repacking(repack_with_make "Unix Makefiles")
endif()
