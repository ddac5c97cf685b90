include_directories(${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/src)
include(${PROJECT_SOURCE_DIR}/cmake/flickbook-dependencies.cmake)
flickbook_output_at_top()

file(GLOB tool_sources CONFIGURE_DEPENDS *.c)
add_executable(flickbook_tool ${tool_sources})
add_executable(flickbook::tool ALIAS flickbook_tool)
set_target_properties(flickbook_tool PROPERTIES
  EXPORT_NAME tool OUTPUT_NAME flickbook PDB_NAME flickbook-tool)
target_link_libraries(flickbook_tool PRIVATE flickbook::io flickbook::jansson)

# A shared library exports only its public calls, so the tool has its own copy of the inner ones.
set(inner ${PROJECT_SOURCE_DIR}/src)
target_sources(flickbook_tool PRIVATE ${inner}/system/program.c)
if(BUILD_SHARED_LIBS)
  file(GLOB inner_sources CONFIGURE_DEPENDS ${inner}/base/*.c ${inner}/system/*.c)
  target_sources(flickbook_tool PRIVATE ${inner_sources} ${inner}/flick/write.c
                 ${inner}/export/choices.c)
endif()

target_sources(flickbook_tool PRIVATE view/command.c)
target_compile_definitions(flickbook_tool PRIVATE FK_WITH_SDL=$<BOOL:${FLICKBOOK_SDL}>)
if(FLICKBOOK_SDL)
  # All of the viewer but its window stands apart, so that it can be tested without one.
  flickbook_sources(view_sources view)
  list(FILTER view_sources EXCLUDE REGEX "/(command|window)\\.c$")
  add_library(flickbook_view STATIC ${view_sources} open.c)
  target_link_libraries(flickbook_view PUBLIC flickbook::io)

  find_package(SDL2 REQUIRED)
  target_sources(flickbook_tool PRIVATE view/window.c)
  target_link_libraries(flickbook_tool PRIVATE flickbook_view SDL2::SDL2)
endif()
