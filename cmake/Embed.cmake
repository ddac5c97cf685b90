# Writes the files under a folder as C, so that the tool needs no data files.
# Usage: cmake -DFOLDER=src/export/retro/asm -DOUTPUT=asm_files.c -P Embed.cmake

file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*)
set(arrays "")
set(rows "")
foreach(path IN LISTS paths)
  string(MAKE_C_IDENTIFIER file_${path} name)
  file(READ ${FOLDER}/${path} bytes HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const uint8_t ${name}[] = {\n${bytes}};\n")
  string(APPEND rows "    {\"${path}\", ${name}, sizeof ${name}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"export/retro/asm_files.h\"\n\n${arrays}\n"
                     "const fk_asm_file fk_asm_files[] = {\n${rows}    {0}};\n")
