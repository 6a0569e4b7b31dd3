add_subdirectory(capture)

flipsim_layer(traces
  SEES sim display gpu dmaengine driver board traces
  LINKS board capture
  SOURCES
    application.c capture_layout.c capture_player.c notification.c presenter.c scenarios.c)
