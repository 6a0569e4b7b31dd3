flipsim_test(packets dma_interface)
flipsim_test(command_processor rig)

flipsim_fuzzer(command_processor rig)
