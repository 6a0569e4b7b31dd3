add_test(NAME docs.links COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/links")
add_test(NAME docs.snippets COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/snippets" "${PROJECT_SOURCE_DIR}/include")
set_tests_properties(docs.snippets PROPERTIES ENVIRONMENT "CC=${CMAKE_C_COMPILER}")
