# The target flickbook_single: the core as build/single/flickbook.c and flickbook.h.

set(FLICKBOOK_SINGLE_DIR ${PROJECT_BINARY_DIR}/single)
file(GLOB_RECURSE core_files CONFIGURE_DEPENDS include/* src/base/* src/book/* src/draw/* src/play/*)
add_custom_command(
  OUTPUT ${FLICKBOOK_SINGLE_DIR}/flickbook.c ${FLICKBOOK_SINGLE_DIR}/flickbook.h
  COMMAND ${CMAKE_COMMAND} -DOUT=${FLICKBOOK_SINGLE_DIR} -P ${CMAKE_CURRENT_LIST_DIR}/JoinCore.cmake
  DEPENDS ${CMAKE_CURRENT_LIST_DIR}/JoinCore.cmake ${core_files}
  COMMENT "Joining the core into two files"
  VERBATIM)
add_custom_target(flickbook_single DEPENDS ${FLICKBOOK_SINGLE_DIR}/flickbook.c)
if(PROJECT_IS_TOP_LEVEL)
  set_target_properties(flickbook_single PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()
