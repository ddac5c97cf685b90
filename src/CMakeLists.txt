include_directories(. ${PROJECT_SOURCE_DIR}/include)
if(BUILD_SHARED_LIBS)
  add_compile_definitions(FK_BUILDING_SHARED)
endif()

flickbook_output_at_top()

flickbook_sources(core_sources base book draw play)
list(POP_FRONT core_sources own_source) # Xcode makes no library out of objects alone
add_library(flickbook_core_objects OBJECT ${core_sources})

# Each library holds the core's objects, so that neither exports anything but its public calls.
function(flickbook_library name file)
  add_library(flickbook_${name} $<TARGET_OBJECTS:flickbook_core_objects> ${own_source} ${ARGN})
  add_library(flickbook::${name} ALIAS flickbook_${name})
  # A minor release may add fields to structs that the caller owns, so it has its own soname.
  set_target_properties(flickbook_${name} PROPERTIES
    EXPORT_NAME ${name} OUTPUT_NAME ${file}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_include_directories(flickbook_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(UNIX)
    target_link_libraries(flickbook_${name} PUBLIC m)
  endif()
endfunction()

flickbook_library(core flickbook-core)

if(NOT FLICKBOOK_IO)
  return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/flickbook-dependencies.cmake)
if(FLICKBOOK_MISSING)
  message(FATAL_ERROR "flickbook::io needs, with their headers:${FLICKBOOK_MISSING}. Install them, "
                      "or configure with -DFLICKBOOK_IO=OFF for the core alone.")
endif()
flickbook_sources(io_sources system codecs document flick import pack export)
list(FILTER io_sources EXCLUDE REGEX "system/program\\.c$") # It belongs to the programs.
file(GLOB_RECURSE asm_files CONFIGURE_DEPENDS export/retro/asm/*)
add_custom_command(OUTPUT asm_files.c VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/export/retro/asm -DOUTPUT=asm_files.c
          -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${asm_files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
flickbook_library(io flickbook ${io_sources} ${CMAKE_CURRENT_BINARY_DIR}/asm_files.c)
target_link_libraries(flickbook_io PRIVATE ${FLICKBOOK_IO_LIBRARIES})
target_compile_definitions(flickbook_io PRIVATE FK_WITH_WEBP=$<BOOL:${FLICKBOOK_WEBP}>
  FK_WITH_JPEG=$<BOOL:${FLICKBOOK_JPEG}>)
