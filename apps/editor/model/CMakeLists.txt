# Editing needs no display, so it is built and tested even where the window cannot be.
flickbook_sources(model_sources .)
add_library(flickbook_model STATIC EXCLUDE_FROM_ALL ${model_sources})
target_include_directories(flickbook_model PUBLIC ${PROJECT_SOURCE_DIR}/include)
if(NOT BUILD_SHARED_LIBS)
  target_link_libraries(flickbook_model PUBLIC flickbook::io)
endif()
