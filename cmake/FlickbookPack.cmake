# flickbook_pack(TARGET NAME INPUT... [RAW] [OPTIONS FLAG...])
#
# Packs the files and folders into NAME.c, compiles that into TARGET, and lets TARGET include NAME.h.
# They are packed again when a file that they read changes, or one is added or removed.
#
# A NAME that ends in .fkb or .json is instead that file, relative to the current binary folder, and
# is made before TARGET. RAW stores plain pixels, which flickbook::core can load by itself. OPTIONS go
# to `flickbook pack`. When cross-compiling, set FLICKBOOK_TOOL to a flickbook that runs on this machine.
function(flickbook_pack target name)
  cmake_parse_arguments(PARSE_ARGV 2 pack RAW "" OPTIONS)
  if(NOT pack_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "flickbook_pack(${target} ${name}) needs a file or a folder to pack")
  endif()
  set(inputs "")
  foreach(input IN LISTS pack_UNPARSED_ARGUMENTS)
    get_filename_component(input "${input}" ABSOLUTE)
    list(APPEND inputs "${input}")
  endforeach()
  if(pack_RAW)
    list(APPEND pack_OPTIONS --raw)
  endif()
  set(tool flickbook::tool)
  if(FLICKBOOK_TOOL)
    set(tool "${FLICKBOOK_TOOL}")
  elseif(NOT TARGET flickbook::tool)
    message(FATAL_ERROR "flickbook_pack(${target} ${name}) needs the flickbook tool. Leave FLICKBOOK_IO on, "
                        "or set FLICKBOOK_TOOL to the path of an installed flickbook.")
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_packed")
  get_filename_component(file "${name}" NAME)
  if(name MATCHES "\\.(fkb|json)$")
    get_filename_component(output "${name}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    set(header "")
  else()
    set(output "${folder}/${name}.c")
    set(header "${folder}/${name}.h")
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  endif()

  add_custom_command(
    OUTPUT "${output}" ${header}
    COMMAND "${tool}" pack ${inputs} -o "${output}" --depfile "${folder}/${file}.d" ${pack_OPTIONS}
    COMMAND "${CMAKE_COMMAND}" "-DFLICKBOOK_DEPFILE=${folder}/${file}.d"
            "-DGENERATOR=${CMAKE_GENERATOR}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS "${tool}"
    DEPFILE "${folder}/${file}.d"
    COMMENT "Packing ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}" ${header})
endfunction()

# CMake rewrites a depfile for its generator, and spoils a name that has ":" or "%", or ends in ")".
# So the command above runs this file as a script, which respells them. Make expands the wildcards.
if(CMAKE_SCRIPT_MODE_FILE AND FLICKBOOK_DEPFILE)
  file(READ "${FLICKBOOK_DEPFILE}" rules)
  if(GENERATOR MATCHES "Makefiles")
    string(REGEX REPLACE "\\\\:|%" "?" rules "${rules}")
    string(REGEX REPLACE "\\)/([ :\n])" ")/.*\\1" rules "${rules}")
  else()
    string(REPLACE "\\:" ":" rules "${rules}")
  endif()
  file(WRITE "${FLICKBOOK_DEPFILE}" "${rules}")
endif()
