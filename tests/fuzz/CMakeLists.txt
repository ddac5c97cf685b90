# Each line of seeds.txt is a fuzzer, build/fuzz/tests/fuzz/fuzz_NAME. `fuzzers` builds them all.

# The web package's image code replaces functions of the library, so here it takes other names.
set(readers ${PROJECT_SOURCE_DIR}/web/readers)
add_library(fuzz_web_images STATIC web_images.c ${readers}/png.c ${readers}/images.c)
target_link_libraries(fuzz_web_images PRIVATE test_support)
set_source_files_properties(${readers}/images.c PROPERTIES INCLUDE_DIRECTORIES ${readers}/include)
foreach(name fk_png_decode fk_codec_gif fk_codec_jpeg WebPGetInfo WebPDecodeRGBAInto)
  target_compile_definitions(fuzz_web_images PRIVATE ${name}=web_${name})
endforeach()

add_library(fuzz_targets OBJECT targets.c edits.c palettes.c)
target_link_libraries(fuzz_targets PUBLIC fuzz_web_images flickbook_model test_support)

flickbook_test(fuzz/replay)
target_link_libraries(test_fuzz_replay PRIVATE fuzz_targets)

if(NOT FLICKBOOK_FUZZ)
  return()
endif()

# The fuzzers should seek new paths in the library, and not in what drives it.
target_compile_options(fuzz_targets PRIVATE -fno-sanitize=fuzzer-no-link)
target_compile_options(test_support PRIVATE -fno-sanitize=fuzzer-no-link)

add_custom_target(fuzzers)
file(STRINGS seeds.txt names REGEX "^[a-z]")
list(TRANSFORM names REPLACE " .*" "")
foreach(name IN LISTS names)
  add_executable(fuzz_${name} fuzzer.c)
  target_compile_definitions(fuzz_${name} PRIVATE FUZZ_TARGET="${name}")
  target_link_libraries(fuzz_${name} PRIVATE fuzz_targets)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})
endforeach()
