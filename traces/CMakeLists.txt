add_subdirectory(capture)
add_subdirectory(desktop)

flipsim_layer(traces
  SEES sim display gpu dmaengine driver board traces
  LINKS board capture desktop
  SOURCES
    depth/image.c depth/scenario.c depth/sheet.c depth/spheres.c depth/survey.c
    replay/as_recorded.c replay/closed_loop.c replay/fit_display.c replay/fit_stream.c replay/grid.c
    replay/layout.c replay/player.c replay/work.c
    application.c copier.c gallery.c memory_trace.c notification.c presenter.c scenarios.c stage.c
    monitors.c still.c supervisor.c video.c)
