/* flipsim launch: finds the layer, starts the program, and runs a session on what it presents. */
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "app/session.h"
#include "sim/util/text.h"

#define MANIFEST "flipsim_swapchain.json"

/* The layer lies beside the command in a build folder, and with the libraries once installed. */
static bool find_layer(char *directory, size_t room_bytes, Error *error)
{
    static const char *const places[] = {"vulkan", INSTALLED_LAYER_DIRECTORY};
    char command[PATH_MAX] = "";
    const char *slash =
        readlink("/proc/self/exe", command, sizeof command - 1) > 0 ? strrchr(command, '/') : NULL;
    for (size_t i = 0; slash && i < COUNT_OF(places); i++) {
        char manifest[PATH_MAX] = "";
        *directory = '\0';
        text_append(directory, room_bytes, "%.*s/%s", (int)(slash - command), command, places[i]);
        text_append(manifest, sizeof manifest, "%s/" MANIFEST, directory);
        if (access(manifest, R_OK) == 0) {
            return true;
        }
    }
    return FAIL(error, "this flipsim was built without its Vulkan layer; install libvulkan-dev, "
                       "and configure and build it again");
}

static bool writes_to_stdout(const Options *options)
{
    bool writes = false;
    for (size_t kind = 0; kind < OUTPUT_COUNT; kind++) {
        const char *path = options->outputs[kind];
        writes |= path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0);
    }
    return writes;
}

/* The program starts before any output is open or any signal is held, so it inherits neither. */
ExitStatus launch_command(const Options *options, Error *error)
{
    char layer_directory[PATH_MAX];
    if (!options->program) {
        return exit_status(FAIL(error, "launch needs a program: flipsim launch -- vkcube"));
    }
    const LaunchDesc desc = {{options->program, layer_directory, writes_to_stdout(options)},
                             options_has(options, "--cpu-ms"),
                             options_has(options, "--gpu-ms"),
                             .keeps_past = !options->headless};
    Input *input = find_layer(layer_directory, sizeof layer_directory, error)
                       ? input_launch(&desc, options->scene, options->allowed_folders, error)
                       : NULL;
    return input ? session_run_input(options, input, error) : EXIT_BAD_INPUT;
}
