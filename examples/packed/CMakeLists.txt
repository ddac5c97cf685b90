# One executable with its art inside. It needs the core alone, and opens no file.
add_executable(example_packed main.c)
flickbook_pack(example_packed art ${PROJECT_SOURCE_DIR}/art RAW)
target_link_libraries(example_packed PRIVATE
  flickbook::core $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
set_target_properties(example_packed PROPERTIES
  OUTPUT_NAME packed_game RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
