flipsim_test(modes display)
flipsim_test(head rig)

flipsim_fuzzer(mode display)
