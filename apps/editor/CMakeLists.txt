find_package(SDL2 REQUIRED)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(FLICKBOOK_PANGO QUIET IMPORTED_TARGET GLOBAL pangocairo>=1.44)
endif()
if(NOT FLICKBOOK_PANGO_FOUND)
  message(WARNING "The editor is left out, so `flickbook edit` and `flickbook view` will not work. "
                  "It needs Pango, which pkg-config did not find. Install libpango1.0-dev on "
                  "Debian or Ubuntu, or pango with Homebrew or vcpkg, and run CMake again.")
  return()
endif()

# All of the editor but its window stands apart, so that it can be tested without one.
flickbook_sources(editor_sources .)
list(FILTER editor_sources EXCLUDE REGEX "/(main|window|model/[^/]*)\\.c$")
add_library(flickbook_editing STATIC ${editor_sources})
target_link_libraries(flickbook_editing PUBLIC flickbook_model flickbook_cli PRIVATE PkgConfig::FLICKBOOK_PANGO)

# The editor needs many inner calls, which a shared library hides, so it takes that one's objects.
if(BUILD_SHARED_LIBS)
  add_library(flickbook_inner STATIC $<TARGET_OBJECTS:flickbook_io> $<TARGET_OBJECTS:flickbook_core_objects>)
  set_target_properties(flickbook_inner PROPERTIES LINKER_LANGUAGE C)
  add_dependencies(flickbook_inner flickbook_io)
  target_link_libraries(flickbook_inner PRIVATE ${FLICKBOOK_IO_LIBRARIES} $<$<BOOL:${UNIX}>:m>)
  target_link_libraries(flickbook_model PUBLIC flickbook_inner)
endif()

add_executable(flickbook_editor main.c window.c)
set_target_properties(flickbook_editor PROPERTIES OUTPUT_NAME flickbook-editor)
target_link_libraries(flickbook_editor PRIVATE flickbook_editing SDL2::SDL2)

# Another project builds only the targets that it uses, and `flickbook view` is no use without this.
if(NOT PROJECT_IS_TOP_LEVEL)
  add_dependencies(flickbook_tool flickbook_editor)
endif()
