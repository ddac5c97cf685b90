foreach(name c64 nes zx scripts command linking)
  flickbook_test(retro/${name} converting.c)
endforeach()

foreach(name colours placement)
  flickbook_test(retro/${name} converting.c drawn_back.c)
endforeach()

# This needs other people's art, so it is left to the corpus step of CI.
add_executable(retro_corpus corpus.c drawn_back.c)
target_link_libraries(retro_corpus PRIVATE test_support)

# These need assemblers and an emulator, so they are left to `make test-8bit`.
foreach(name screens players full cycles games)
  add_executable(emulated_${name} EXCLUDE_FROM_ALL emulated/${name}.c emulated/tools.c converting.c)
  target_link_libraries(emulated_${name} PRIVATE test_support)
endforeach()
add_custom_target(emulated DEPENDS emulated_screens emulated_players emulated_full emulated_cycles
  emulated_games flickbook_tool)
