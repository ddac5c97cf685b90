flickbook_test(engines/writers)

# .ci/steps/engines compares the real engines with what this draws.
add_executable(engines_reference reference.c)
target_include_directories(engines_reference PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(engines_reference PRIVATE flickbook::io ${FLICKBOOK_IO_LIBRARIES})
