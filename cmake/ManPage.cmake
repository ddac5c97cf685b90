# Writes the man page from the tool's own help, so that the two cannot disagree.
# Usage: cmake -DTOOL=PROGRAM -DVERSION=X.Y.Z -DOUTPUT=FILE -P ManPage.cmake
cmake_minimum_required(VERSION 3.21)

# Sets `help` to what the tool prints, escaped for roff.
function(ask_tool)
  execute_process(COMMAND "${TOOL}" ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  string(REPLACE "'" "\\(aq" help "${help}")
  string(REGEX REPLACE "\n   +" "  " help "${help}") # This joins the lines of one flag.
  set(help "${help}" PARENT_SCOPE)
endfunction()

# Moves the indented lines under a heading out of `help`, into `variable`.
function(take_section heading variable)
  string(REGEX MATCH "\n${heading}:((\n  [^\n]*)+)" section "${help}")
  set(${variable} "${CMAKE_MATCH_1}" PARENT_SCOPE)
  string(REPLACE "${section}" "" help "${help}")
  set(help "${help}" PARENT_SCOPE)
endfunction()

# Each line is a flag, any values, and after two spaces or more what it does.
function(format_flags variable)
  string(REGEX REPLACE "\n  ((\\\\-., )?\\\\-[^ ]+)(( [^ \n]+)* ) +"
         "\n.TP\n\\\\fB\\1\\\\fI\\3\\\\fR\n\\\\&" flags "${${variable}}")
  string(REPLACE "  " " " flags "${flags}")
  set(${variable} "${flags}" PARENT_SCOPE)
endfunction()

ask_tool()
take_section(Examples examples)
string(REGEX MATCHALL "\n  [a-z\\-]+" names "${help}")
string(REPLACE "\\" "" names "${names}")
list(TRANSFORM names STRIP)

set(COMMANDS "")
foreach(name IN LISTS names)
  ask_tool(${name})
  take_section("Options for reading the input" SOURCE_FLAGS)
  take_section(Options flags)
  take_section(Examples examples)
  format_flags(flags)
  string(REGEX MATCH "^([^\n]+)\n\nUsage: flickbook ([^\n]+)" ignored "${help}")
  string(APPEND COMMANDS
         ".SS ${CMAKE_MATCH_2}\n${CMAKE_MATCH_1}${flags}\n.PP\n.EX${examples}\n.EE\n")
endforeach()
format_flags(SOURCE_FLAGS)
string(STRIP "${COMMANDS}" COMMANDS)

configure_file("${CMAKE_CURRENT_LIST_DIR}/flickbook.1.in" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
