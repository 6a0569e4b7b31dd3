/* What the examples share: a check, and a machine with a window. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <flipsim/flipsim.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Example {
    FsMachine machine;
    FsWindow window;
} Example;

/* Ends the program, with the debug layer's words, if a call has failed. */
static inline void check(Example example, FsResult result)
{
    FsMessage message = {""};
    if (result < 0) {
        fs_machine_get_message(example.machine, &message);
        fprintf(stderr, "%s\n%s\n", fs_result_name(result), message.text);
        exit(EXIT_FAILURE);
    }
}

static inline Example example_start(void)
{
    Example example = {0};
    check(example, fs_machine_create(NULL, &example.machine, NULL));
    check(example, fs_window_create(example.machine, &(FsRect){0, 0, 320, 200}, &example.window));
    return example;
}

/* Waits a tenth of a second, and gives what the monitor then shows. */
static inline FsScreen example_look(Example example)
{
    FsScreen screen;
    check(example, fs_machine_advance(example.machine, 100000000));
    check(example, fs_machine_get_screen(example.machine, 0, &screen));
    return screen;
}

#endif
