pkg_check_modules(PIXMAN REQUIRED IMPORTED_TARGET pixman-1)

flipsim_test(kernels gpu)
flipsim_test(engines rig)
flipsim_test(blit_costs rig)
flipsim_test(blit_results rig)
flipsim_test(against_pixman rig PkgConfig::PIXMAN)
flipsim_test(blocks rig)
