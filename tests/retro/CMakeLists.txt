add_library(test_converting STATIC converting.c drawn_back.c)
target_link_libraries(test_converting PUBLIC test_support)

foreach(name c64 nes zx scripts command linking colours placement)
  flickbook_test(retro/${name})
  target_link_libraries(test_retro_${name} PRIVATE test_converting)
endforeach()

# This needs other people's art, so it is left to the corpus step of CI.
add_executable(retro_corpus corpus.c)
target_link_libraries(retro_corpus PRIVATE test_converting)

# These need assemblers and an emulator, so they are left to `make test-8bit`.
add_library(test_emulating STATIC EXCLUDE_FROM_ALL emulated/tools.c)
target_link_libraries(test_emulating PUBLIC test_converting)
add_custom_target(emulated DEPENDS flickbook_tool)
foreach(name screens players full cycles games)
  add_executable(emulated_${name} EXCLUDE_FROM_ALL emulated/${name}.c)
  target_link_libraries(emulated_${name} PRIVATE test_emulating)
  add_dependencies(emulated emulated_${name})
endforeach()
