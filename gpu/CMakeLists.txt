flipsim_layer(gpu
  SEES sim gpu
  LINKS sim
  SOURCES blit_engine.c render_engine.c test_card.c kernels/avx2.c kernels/reference.c)
