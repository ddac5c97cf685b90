find_package(SDL2 REQUIRED)

# All of the editor but its window stands apart, so that it can be tested without one.
flickbook_sources(editor_sources .)
list(FILTER editor_sources EXCLUDE REGEX "/(main|window)\\.c$")
add_library(flickbook_editing STATIC ${editor_sources})
target_link_libraries(flickbook_editing PUBLIC flickbook_cli)

add_executable(flickbook_editor main.c window.c)
set_target_properties(flickbook_editor PROPERTIES OUTPUT_NAME flickbook-editor)
target_link_libraries(flickbook_editor PRIVATE flickbook_editing SDL2::SDL2)
