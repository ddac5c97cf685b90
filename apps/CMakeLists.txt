include_directories(. ${PROJECT_SOURCE_DIR}/src)
include(${PROJECT_SOURCE_DIR}/cmake/flickbook-dependencies.cmake)
flickbook_output_at_top()

set(inner ${PROJECT_SOURCE_DIR}/src)
flickbook_sources(cli_sources cli)
add_library(flickbook_cli STATIC ${cli_sources} ${inner}/system/program.c)
target_include_directories(flickbook_cli PUBLIC ${PROJECT_SOURCE_DIR}/include)

add_subdirectory(tool)
add_subdirectory(editor/model)
if(FLICKBOOK_SDL)
  add_subdirectory(editor)
endif()
