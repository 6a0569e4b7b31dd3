add_library(screen STATIC plane_model.c screen.c)
target_link_libraries(screen PUBLIC rig)

flipsim_test(fifo rig)
flipsim_test(modes display)
flipsim_test(head screen)
flipsim_test(planes screen)
flipsim_test(flip_queue screen)
flipsim_test(refresh screen)

flipsim_fuzzer(mode display)
flipsim_fuzzer(display rig)
