flipsim_test(harness)
