file(GLOB tool_sources CONFIGURE_DEPENDS *.c)
add_executable(flickbook_tool ${tool_sources})
add_executable(flickbook::tool ALIAS flickbook_tool)
set_target_properties(flickbook_tool PROPERTIES
  EXPORT_NAME tool OUTPUT_NAME flickbook PDB_NAME flickbook-tool)
target_link_libraries(flickbook_tool PRIVATE flickbook_cli flickbook::io flickbook::jansson)

# A shared library exports only its public calls, so the tool has its own copy of the inner ones.
if(BUILD_SHARED_LIBS)
  file(GLOB inner_sources CONFIGURE_DEPENDS ${inner}/base/*.c ${inner}/system/*.c)
  target_sources(flickbook_tool PRIVATE ${inner_sources} ${inner}/flick/write.c
                 ${inner}/export/choices.c)
endif()
