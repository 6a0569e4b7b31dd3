#include "app/export/frame_dump.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/report/png_file.h"
#include "sim/util/text.h"

static void receive(void *context, const ProbeEvent *event)
{
    const FrameDump *dump = context;
    if (event->type != PROBE_SCANOUT || !event->scanout->pixels) {
        return;
    }
    const ScanoutRecord *scanout = event->scanout;
    char path[PATH_MAX] = "";
    Error error;
    text_append(path, sizeof path, "%s/", dump->directory);
    if (event->monitor > 0) {
        text_append(path, sizeof path, "monitor%u-", event->monitor);
    }
    text_append(path, sizeof path, "refresh%06" PRIu64 ".png", scanout->refresh);
    if (!png_save(path, scanout->pixels, (Size){scanout->width, scanout->height}, &error)) {
        run_fail(dump->run, &error);
    }
}

/*
 * Creates a directory and its parents. A failure to create a parent shows when the directory itself
 * cannot be created.
 */
static bool make_directories(const char *directory)
{
    char path[PATH_MAX] = "";
    for (const char *slash = directory; (slash = strchr(slash + 1, '/'));) {
        snprintf(path, sizeof path, "%.*s", (int)(slash - directory), directory);
        mkdir(path, 0777);
    }
    return mkdir(directory, 0777) == 0 || errno == EEXIST;
}

bool frame_dump_attach(FrameDump *dump, Run *run, const char *directory, Error *error)
{
    char inside[PATH_MAX] = "";
    text_append(inside, sizeof inside, "%s/.", directory);
    if (!make_directories(directory) || access(inside, W_OK) != 0) {
        return FAIL(error, "--dump-frames %.400s: cannot write in it: %s", directory,
                    strerror(errno));
    }
    text_append(inside, sizeof inside, "/refresh000000.png");
    if (access(inside, F_OK) == 0) {
        fputs("flipsim: warning: --dump-frames finds an earlier run's frames, and leaves any that "
              "this one does not replace\n",
              stderr);
    }
    *dump = (FrameDump){run, {.receive = receive, .context = dump}, directory};
    run_attach(run, &dump->probe);
    return true;
}
