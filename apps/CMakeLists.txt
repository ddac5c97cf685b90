include_directories(. ${PROJECT_SOURCE_DIR}/src)
include(${PROJECT_SOURCE_DIR}/cmake/flickbook-dependencies.cmake)
flickbook_output_at_top()

set(inner ${PROJECT_SOURCE_DIR}/src)
flickbook_sources(cli_sources cli)
add_library(flickbook_cli STATIC ${cli_sources} ${inner}/system/program.c)
target_link_libraries(flickbook_cli PUBLIC flickbook::io)

# A shared library exports only its public calls, so the programs have their own copy of the inner ones.
if(BUILD_SHARED_LIBS)
  file(GLOB inner_sources CONFIGURE_DEPENDS ${inner}/base/*.c ${inner}/system/*.c)
  target_sources(flickbook_cli PRIVATE ${inner_sources} ${inner}/flick/write.c
                 ${inner}/export/choices.c)
endif()

add_subdirectory(tool)
if(FLICKBOOK_SDL)
  add_subdirectory(editor)
endif()
