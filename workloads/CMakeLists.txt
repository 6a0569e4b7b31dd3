add_subdirectory(desktop)

flipsim_layer(workloads
  SEES sim display gpu dmaengine driver board traces api workloads
  LINKS api desktop vectors
  SOURCES
    depth/image.c depth/sheet.c depth/spheres.c depth/survey.c
    launch/child.c launch/host_clock.c launch/launch.c launch/requests.c launch/steps.c
    replay/as_recorded.c replay/behavior.c replay/closed_loop.c replay/emit.c replay/fit_display.c
    replay/fit_fixed.c replay/fit_queue.c replay/fit_stream.c replay/fit_variable.c replay/grid.c
    replay/groups.c replay/layout.c replay/pace.c replay/player.c replay/work.c
    scenario/check.c scenario/config.c scenario/cursor.c scenario/dump.c scenario/events.c
    scenario/file.c scenario/listing.c scenario/named_files.c scenario/presenter.c scenario/process.c
    scenario/script.c scenario/setup.c scenario/statement.c scenario/trace.c scenario/variables.c
    scenario/application.c scenario/device_loss.c scenario/expectations.c scenario/interpreter.c
    scenario/run_end.c
    scenario/verbs/api.c scenario/verbs/content.c scenario/verbs/dma.c scenario/verbs/draw.c
    scenario/verbs/event.c scenario/verbs/expect.c scenario/verbs/flow.c scenario/verbs/frame.c
    scenario/verbs/frames.c scenario/verbs/gdi.c scenario/verbs/registers.c scenario/verbs/setup.c
    scenario/verbs/picture.c scenario/verbs/verbs.c vector_run.c)

set(samples demo app game heavy-game video video-window desktop idle contention depth thrash hang monitors
  tutorial direct3d)
list(TRANSFORM samples REPLACE ".+" "${PROJECT_SOURCE_DIR}/traces/samples/\\0.scenario")
flipsim_embed_texts(workloads samples.inc ${samples})
