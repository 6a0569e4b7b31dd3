pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)

add_library(trace_checks STATIC chunks.c replays.c ../e2e/made_capture.c)
target_link_libraries(trace_checks PUBLIC e2e PkgConfig::ZLIB)

flipsim_test(calls trace_checks api_fixture)
flipsim_test(damage trace_checks workloads)
flipsim_test(dxgi trace_checks api_fixture)
flipsim_test(dxgi_random trace_checks api_fixture)
flipsim_test(kmt_random trace_checks api_fixture)
flipsim_test(round_trip trace_checks workloads)
flipsim_test(version_1 trace_checks)
flipsim_fuzzer(trace workloads)

# The sanitizer holds on to freed memory.
if(NOT FLIPSIM_SANITIZE)
  flipsim_test(streaming trace_checks api_fixture)
endif()
