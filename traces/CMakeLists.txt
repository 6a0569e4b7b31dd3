add_subdirectory(capture)
add_subdirectory(desktop)

flipsim_layer(traces
  SEES sim display gpu dmaengine driver board traces
  LINKS board capture desktop
  SOURCES
    depth/image.c depth/scenario.c depth/sheet.c depth/spheres.c depth/survey.c
    application.c capture_layout.c capture_player.c copier.c notification.c presenter.c scenarios.c
    memory_trace.c still.c video.c)
