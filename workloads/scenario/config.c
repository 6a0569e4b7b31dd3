#include "workloads/scenario/config.h"

#include <string.h>

#include "driver/kernel/flip_pacing.h"
#include "sim/surface_layout.h"
#include "sim/util/text.h"

const Choice path_choices[] = {
    {"auto", PATH_AUTO},
    {"copy", PATH_COPY},
    {"composed", PATH_COMPOSED},
    {"direct", PATH_DIRECT},
    {"overlay", PATH_OVERLAY},
    {"exclusive", PATH_EXCLUSIVE},
    {0},
};

const char *path_name(PresentPath path)
{
    return choice_name(path_choices, path);
}

static bool parse_rate(const Parameter *parameter, const char *text, Scope *scope, void *value,
                       Error *error)
{
    const double *fps = value;
    return type_real.parse(parameter, text, scope, value, error) &&
           (*fps == 0 || *fps >= MIN_FPS ||
            FAIL(error, "give at least %g, or 0 for no limiter", MIN_FPS));
}

static void write_rate(const Parameter *parameter, const void *value, TextBuffer *out)
{
    type_real.write(parameter, value, out);
}

static const ValueType type_rate = {"NUMBER", sizeof(double), parse_rate, write_rate};
static const Choice limiter_choices[] = {
    {"frame", LIMITER_BEFORE_FRAME}, {"present", LIMITER_IN_PRESENT}, {0}};
const Choice rotation_choices[] = {{"0", 0}, {"90", 1}, {"180", 2}, {"270", 3}, {0}};

#define AT(member) offsetof(ApplicationConfig, member)

/* clang-format off */
const Parameter config_parameters[] = {
    {"path", &type_choice, AT(path), "The presentation path to set up for: auto (default), copy, composed, direct, "
     "overlay or exclusive",
     .choices = path_choices},
    {"sync", &type_count, AT(sync_interval), "The sync interval, in refreshes (default 1)", .most = MAX_SYNC_INTERVAL},
    {"tearing", &type_flag, AT(tearing), .meaning = "Allow tearing; makes the sync interval 0 unless that is given"},
    {"fps", &type_rate, AT(fps), "The application's frame limit, in frames a second from 0.01; 0 (default) for "
     "none", .most = MAX_FPS},
    {"cpu-ms", &type_real, AT(cpu_ms), "CPU time for each frame, in ms (default 1)", .most = 4000},
    {"gpu-ms", &type_real, AT(gpu_ms), "GPU time for each frame, in ms, including its write of the back buffer "
     "(default 1)",
     .most = 4000},
    {"buffers", &type_count, AT(buffers), "Buffers in the swap chain (default 3)", .least = 1, MAX_BUFFERS},
    {"frame-latency", &type_count, AT(frame_latency), "Start a frame only when fewer than this many are outstanding "
     "(default 3)",
     .least = 1, MAX_FRAME_LATENCY},
    {"format", &type_format, AT(picture.format),
     "The back buffer's format (default B8G8R8A8); see `flipsim reference formats`",
     .least = SUPPORT_DISPLAY | SUPPORT_VIDEO},
    {"present-format", &type_format, AT(picture.presented_format), "The format that Present converts the back "
     "buffer to",
     .least = SUPPORT_DISPLAY},
    {"render-size", &type_size, AT(picture.size),
     .meaning = "The back buffer's size in pixels (default the window's); Present stretches it to the window"},
    {"scale-late", &type_flag, AT(picture.scaled_late),
     .meaning = "Have the display's scaler or the compositor stretch the back buffer, in place of Present"},
    {"rotate", &type_choice, AT(picture.quarter_turns), "Have Present rotate counter-clockwise, by 0 (default), 90, "
     "180 or 270 degrees",
     .choices = rotation_choices},
    {"window", &type_size, AT(window), .meaning = "Run in a window of this size, in pixels"},
    {"damage", &type_real, AT(damage_pct), "The percentage of the test card that a frame changes (default 100)",
     .most = 100},
    {"hitch-ms", &type_real, AT(hitch_ms), "Extra CPU time, in ms, for one frame a second into the run (default "
     "0)", .most = 4000},
    {"catch-up", &type_flag, AT(catches_up), .meaning = "After a late frame, the limiter makes up the lost frames"},
    {"limiter", &type_choice, AT(limiter), "Where the frame limiter sleeps: frame (default), before the frame "
     "starts, as a game's does; or present, inside Present, as a driver's does", .choices = limiter_choices},
    {"low-latency", &type_flag, AT(low_latency), .meaning = "A driver's low-latency mode, which starts each frame just "
     "in time for the GPU (default off)"},
    {"frame-generation", &type_count, AT(frame_generation), "Frames shown for each one rendered (default 1)",
     .least = 1, MAX_GROUP_FRAMES},
    {"generation-ms", &type_real, AT(generation_ms), "GPU time for each generated frame, in ms (default 1.5; for a capture, that at 1920x1080 and in proportion to the screen)",
     .most = 4000},
    {"compression", &type_real, AT(picture.compression), "The compression ratio of this application's buffers, in "
     "place of `--compression`", .least = 1, MAX_COMPRESSION},
    {0},
};
/* clang-format on */

#define ALL_BITS ((UINT64_C(1) << (COUNT_OF(config_parameters) - 1)) - 1)

uint64_t config_bit_at(size_t offset_bytes)
{
    size_t index = 0;
    while (config_parameters[index].name && config_parameters[index].offset_bytes != offset_bytes) {
        index++;
    }
    return UINT64_C(1) << index;
}

ConfigChange config_change(const ApplicationConfig *config, uint64_t given)
{
    ConfigChange change = {*config, given & ALL_BITS};
    const bool gives_sync = given & CONFIG_BIT(sync_interval);
    const bool gives_tearing = given & CONFIG_BIT(tearing);
    change.config.tearing &= gives_tearing;
    if (gives_sync || change.config.tearing) {
        change.config.sync_interval = gives_sync ? config->sync_interval : 0;
        change.given |= CONFIG_BIT(sync_interval) | CONFIG_BIT(tearing);
    }
    return change;
}

void config_apply(ApplicationConfig *config, const ConfigChange *change)
{
    for (size_t i = 0; change->given >> i; i++) {
        const Parameter *parameter = &config_parameters[i];
        if (change->given >> i & 1) {
            memcpy((char *)config + parameter->offset_bytes,
                   (const char *)&change->config + parameter->offset_bytes,
                   parameter->type->size_bytes);
        }
    }
}

void config_merge(ConfigChange *into, const ConfigChange *later)
{
    config_apply(&into->config, later);
    into->given |= later->given;
}

bool config_changes_equal(const ConfigChange *a, const ConfigChange *b)
{
    bool equal = a->given == b->given;
    for (size_t i = 0; equal && a->given >> i; i++) {
        const size_t offset_bytes = config_parameters[i].offset_bytes;
        equal = !(a->given >> i & 1) || memcmp((const char *)&a->config + offset_bytes,
                                               (const char *)&b->config + offset_bytes,
                                               config_parameters[i].type->size_bytes) == 0;
    }
    return equal;
}
