/* An application's settings. The command line and scenarios name them from one table. */
#ifndef WORKLOADS_SCENARIO_CONFIG_H
#define WORKLOADS_SCENARIO_CONFIG_H

#include "sim/pixel_format.h"
#include "sim/present_mode.h"
#include "sim/util/rect.h"
#include "traces/language/values.h"

/* The path that an application sets itself up for. The compositor decides which it gets. */
typedef enum PresentPath {
    PATH_AUTO,
    PATH_COPY,
    PATH_COMPOSED,
    PATH_DIRECT,
    PATH_OVERLAY,
    PATH_EXCLUSIVE,
    PATH_COUNT
} PresentPath;

extern const Choice path_choices[];

const char *path_name(PresentPath path);

/* How an application's picture differs from its window. With all zeros, it does not differ. */
typedef struct PictureDesc {
    PixelFormat format;
    PixelFormat presented_format; /* without one: the desktop's if Present copies, else `format` */
    Size size;
    uint32_t quarter_turns;
    bool scaled_late;   /* by a plane or the compositor, and not by Present */
    double compression; /* 0 for driver.compression */
} PictureDesc;

/* Where a frame limiter sleeps. */
typedef enum LimiterPlace {
    LIMITER_BEFORE_FRAME, /* as a game's own does: before the frame reads its input */
    LIMITER_IN_PRESENT, /* as a driver's does: after the frame is drawn, and before it is queued */
} LimiterPlace;

typedef struct ApplicationConfig {
    PresentPath path;
    double fps; /* 0 for no limiter */
    double cpu_ms, gpu_ms;
    uint32_t sync_interval;
    bool tearing; /* applies at sync interval 0 */
    uint32_t buffers;
    uint32_t frame_latency;
    PictureDesc picture;
    Size window;       /* with 0, what the scenario says */
    double damage_pct; /* the share of its rows that a frame redraws */
    double hitch_ms;   /* more CPU time, for the first frame after HITCH_AT_PS */
    bool catches_up;   /* after a late frame, the limiter keeps to its old schedule */
    LimiterPlace limiter;
    bool low_latency;
    uint32_t frame_generation; /* frames shown for each one rendered */
    double generation_ms;
} ApplicationConfig;

#define HITCH_AT_PS PS_PER_S
#define LONGEST_WORK_PS (4 * PS_PER_S) /* a WORK packet counts nanoseconds in 32 bits */
#define MIN_FPS 0.01
#define MAX_FPS 100000

#define DEFAULT_APPLICATION_MEMBERS                                                     \
    {                                                                                   \
        .cpu_ms = 1, .gpu_ms = 1, .sync_interval = 1, .buffers = 3, .frame_latency = 3, \
        .damage_pct = 100, .frame_generation = 1, .generation_ms = 1.5                  \
    }
#define DEFAULT_APPLICATION ((ApplicationConfig)DEFAULT_APPLICATION_MEMBERS)

extern const Parameter config_parameters[];
extern const Choice rotation_choices[]; /* degrees, as quarter turns */

/* New values for some of the settings. */
typedef struct ConfigChange {
    ApplicationConfig config;
    uint64_t given; /* a bit for each of config_parameters */
} ConfigChange;

/*
 * Completes a change: tearing alone means sync interval 0, and a sync interval alone means no
 * tearing.
 */
ConfigChange config_change(const ApplicationConfig *config, uint64_t given);

void config_apply(ApplicationConfig *config, const ConfigChange *change);
void config_merge(ConfigChange *into, const ConfigChange *later);
bool config_changes_equal(const ConfigChange *a, const ConfigChange *b);

uint64_t config_bit_at(size_t offset_bytes);
#define CONFIG_BIT(member) config_bit_at(offsetof(ApplicationConfig, member))
#define CONFIG_GIVES(change, member) (((change)->given & CONFIG_BIT(member)) != 0)

/* The settings that a driver's control panel has. */
#define CONFIG_MODE_BITS \
    (CONFIG_BIT(low_latency) | CONFIG_BIT(frame_generation) | CONFIG_BIT(generation_ms))

/* The settings of a PictureDesc. */
#define CONFIG_PICTURE_BITS                                              \
    (CONFIG_BIT(picture.format) | CONFIG_BIT(picture.presented_format) | \
     CONFIG_BIT(picture.size) | CONFIG_BIT(picture.scaled_late) |        \
     CONFIG_BIT(picture.quarter_turns) | CONFIG_BIT(picture.compression))

#endif
