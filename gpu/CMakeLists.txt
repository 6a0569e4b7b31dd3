flipsim_layer(gpu
  SEES sim gpu
  LINKS sim
  SOURCES
    blit.c blit_convert.c blit_engine.c blit_pixels.c card_pixels.c depth_unit.c render_engine.c test_card.c
)
