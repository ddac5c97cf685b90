include_directories(. ${PROJECT_SOURCE_DIR}/include)
if(BUILD_SHARED_LIBS)
  add_compile_definitions(FK_BUILDING_SHARED)
endif()

flickbook_sources(core_sources book draw play)
add_library(flickbook_core_objects OBJECT ${core_sources})

# Each library holds the core's objects, so that neither exports anything but its public calls.
function(flickbook_library name file)
  add_library(flickbook_${name} $<TARGET_OBJECTS:flickbook_core_objects> ${ARGN})
  add_library(flickbook::${name} ALIAS flickbook_${name})
  set_target_properties(flickbook_${name} PROPERTIES
    EXPORT_NAME ${name} OUTPUT_NAME ${file}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_compile_features(flickbook_${name} PUBLIC c_std_11)
  target_include_directories(flickbook_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(UNIX)
    target_link_libraries(flickbook_${name} PUBLIC m)
  endif()
endfunction()

flickbook_library(core flickbook-core)

if(NOT FLICKBOOK_IO)
  return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/flickbook-dependencies.cmake)
flickbook_sources(io_sources formats pack retro)
flickbook_library(io flickbook ${io_sources})
target_link_libraries(flickbook_io PRIVATE ${FLICKBOOK_IO_LIBRARIES})
target_compile_definitions(flickbook_io PRIVATE FK_WITH_WEBP=$<BOOL:${FLICKBOOK_WEBP}>)

add_subdirectory(cli)
