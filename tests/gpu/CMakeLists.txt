pkg_check_modules(PIXMAN REQUIRED IMPORTED_TARGET pixman-1)

flipsim_test(kernels gpu PkgConfig::PIXMAN)
flipsim_test(engines rig)
