# What `cmake --install` and CPack give. Each installed file finds the others by a relative path,
# so the whole tree may be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/flickbook)
set(generated ${PROJECT_BINARY_DIR}/package)

function(flickbook_install part)
  install(TARGETS flickbook_${part} EXPORT flickbook-${part}
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT flickbook-${part} NAMESPACE flickbook:: DESTINATION ${package_dir})
endfunction()

# Where only a static library is installed, its dependencies are needed even without --static.
function(flickbook_install_pc name description requires libs)
  set(here ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH pc_to_prefix ${here} ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH pc_to_headers ${here} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  set(private "")
  set(private_libs "")
  if(BUILD_SHARED_LIBS)
    set(private .private)
    set(private_libs "${libs}")
    set(libs "")
  endif()
  if(UNIX)
    string(APPEND libs " -lm")
  endif()
  configure_file(cmake/flickbook.pc.in ${generated}/${name}.pc @ONLY)
  install(FILES ${generated}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

function(flickbook_install_io)
  flickbook_install(io)
  install(FILES cmake/flickbook-dependencies.cmake cmake/FlickbookPack.cmake
          DESTINATION ${package_dir})

  set(requires "libpng libdeflate jansson expat")
  if(FLICKBOOK_WEBP)
    string(APPEND requires " libwebp")
  endif()
  if(FLICKBOOK_JPEG)
    string(APPEND requires " libjpeg")
  endif()
  # giflib has no pkg-config file of its own.
  set(gif -lgif)
  get_filename_component(gif_dir "${GIF_LIBRARY}" DIRECTORY)
  if(gif_dir AND NOT gif_dir IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    set(gif "-L\"${gif_dir}\" -lgif")
  endif()
  flickbook_install_pc(flickbook "${PROJECT_DESCRIPTION}, with its file formats" ${requires} ${gif})
endfunction()

function(flickbook_install_tool)
  flickbook_install(tool)
  if(TARGET flickbook_editor)
    install(TARGETS flickbook_editor) # The tool looks for it in its own folder.
  endif()
  if(BUILD_SHARED_LIBS)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set(origin $ORIGIN)
    if(APPLE)
      set(origin @loader_path)
    endif()
    set_property(TARGET flickbook_tool APPEND PROPERTY INSTALL_RPATH ${origin}/${to_libraries})
  endif()

  # The man page and the completions are made by running the tool.
  if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT ${generated}/flickbook.1
      COMMAND ${CMAKE_COMMAND} -DTOOL=$<TARGET_FILE:flickbook_tool> -DVERSION=${PROJECT_VERSION}
              -DOUTPUT=${generated}/flickbook.1 -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake
      DEPENDS flickbook_tool cmake/ManPage.cmake cmake/flickbook.1.in VERBATIM)
    add_custom_command(OUTPUT ${generated}/flickbook.bash ${generated}/_flickbook
      COMMAND flickbook_tool --completion bash > ${generated}/flickbook.bash
      COMMAND flickbook_tool --completion zsh > ${generated}/_flickbook
      DEPENDS flickbook_tool VERBATIM)
    add_custom_target(flickbook_man_page ALL
      DEPENDS ${generated}/flickbook.1 ${generated}/flickbook.bash ${generated}/_flickbook)
    install(FILES ${generated}/flickbook.bash RENAME flickbook
            DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)
    install(FILES ${generated}/_flickbook DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/zsh/site-functions)
    install(FILES ${generated}/flickbook.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endfunction()

install(DIRECTORY include/flickbook TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/flickbook)
flickbook_install(core)
flickbook_install_pc(flickbook-core "${PROJECT_DESCRIPTION}: the core alone" "" "")

set(shared 0)
set(with_io 0)
if(BUILD_SHARED_LIBS)
  set(shared 1)
endif()
if(FLICKBOOK_IO)
  set(with_io 1)
  flickbook_install_io()
  flickbook_install_tool()
endif()

configure_file(cmake/flickbook-config.cmake.in ${generated}/flickbook-config.cmake @ONLY)
write_basic_package_version_file(${generated}/flickbook-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/flickbook-config.cmake ${generated}/flickbook-config-version.cmake
        DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  set(CPACK_SOURCE_IGNORE_FILES /\\.git/ ^${PROJECT_SOURCE_DIR}/build /node_modules/)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
