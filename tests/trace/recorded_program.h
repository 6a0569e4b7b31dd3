/* A program of the C API that is being recorded, with a window that fills a small screen. */
#ifndef TESTS_TRACE_RECORDED_PROGRAM_H
#define TESTS_TRACE_RECORDED_PROGRAM_H

#include "tests/api/fixture.h"

/* The trace goes to the scratch directory. */
static inline Fixture recorded_program_open(const char *name, FsPresentParameters parameters)
{
    Fixture f = {0};
    OK(fs_machine_create(
        &(FsMachineDesc){.monitors = &(FsMonitorDesc){.mode = "64x64@60"}, .monitor_count = 1},
        &f.machine, NULL));
    OK(fs_machine_record(f.machine, scratch_path(name).text, NULL));
    OK(fs_direct3d_create(f.machine, FS_SDK_VERSION, &f.direct3d));
    OK(fs_window_create(f.machine, &(FsRect){0, 0, WINDOW_SIDE, WINDOW_SIDE}, &f.window));
    OK(fs_create_device(f.direct3d, 0, FS_DEVTYPE_HAL, f.window, VERTICES, &parameters, &f.device));
    return f;
}

#endif
