add_library(comparison STATIC cycle_model.c errors.c measure.c patterns.c points.c)
target_link_libraries(comparison PUBLIC harness sim m)

add_executable(accuracy_table table.c)
target_link_libraries(accuracy_table PRIVATE comparison)

flipsim_test(reference comparison)
flipsim_test(other_patterns comparison)
