file(GLOB tool_sources CONFIGURE_DEPENDS *.c)
add_executable(flickbook_tool ${tool_sources})
add_executable(flickbook::tool ALIAS flickbook_tool)
set_target_properties(flickbook_tool PROPERTIES
  EXPORT_NAME tool OUTPUT_NAME flickbook PDB_NAME flickbook-tool)
target_link_libraries(flickbook_tool PRIVATE flickbook_cli flickbook::jansson)
