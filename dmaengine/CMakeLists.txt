# What the driver shares with the hardware.
flipsim_layer(dma_interface SEES sim dmaengine LINKS sim SOURCES packets.c registers.c)

flipsim_layer(dmaengine
  SEES sim gpu display/registers.h dmaengine
  LINKS dma_interface display_interface gpu
  SOURCES command_processor.c command_stream.c copy_engine.c copy_packets.c draw_state.c
    executor.c fence_unit.c)
