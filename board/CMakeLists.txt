flipsim_layer(board
  SEES sim display gpu dmaengine driver board
  LINKS display dmaengine d3d9 dxgi miniport umd verifier ${CMAKE_DL_LIBS}
  SOURCES bare_card.c card.c energy.c hosted_card.c injection.c injection_plan.c machine.c machine_config.c machine_files.c
    miniport_library.c monitor_choice.c monitor_layout.c monitor_request.c register_map.c)
flipsim_embed_texts(board machines.inc machines/discrete.ini machines/laptop.ini machines/handheld.ini
  machines/phone.ini machines/steam-deck.ini machines/stm32f429.ini machines/stm32f429-32bit.ini)
