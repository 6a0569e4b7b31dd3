add_library(capture_checks STATIC checks.c)
target_link_libraries(capture_checks PUBLIC harness capture)

flipsim_test(frames capture_checks)
flipsim_test(saved_forms capture_checks)
flipsim_test(refusals capture_checks)
flipsim_test(recordings capture_checks)
flipsim_test(dialects capture_checks)
flipsim_test(streams capture_checks)
flipsim_test(json capture_checks)
flipsim_test(mangohud capture_checks)
flipsim_test(packed capture_checks)
flipsim_test(round_trip capture_checks e2e)
flipsim_test(no_memory capture)
target_link_options(test_capture_no_memory PRIVATE
  "LINKER:--wrap=calloc,--wrap=realloc,--wrap=strdup")

flipsim_fuzzer(capture capture)
