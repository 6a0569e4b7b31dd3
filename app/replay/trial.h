/* One way to play a recording, from the options that ask for it to the pacing that it gives. */
#ifndef APP_REPLAY_TRIAL_H
#define APP_REPLAY_TRIAL_H

#include "app/options.h"
#include "app/progress.h"
#include "app/replay/pacing.h"

typedef struct Trial {
    MachineConfig machine;
    ReplayConfig config;

    /* From trial_run(). */
    Pacing *pacings;
    uint64_t blit_ps;
} Trial;

/* What the options ask for, or the same machine with the recording's own settings. */
bool trial_from_options(Trial *trial, const Recording *recording, const Options *options,
                        Error *error);
bool trial_unchanged(Trial *trial, const Recording *recording, const Options *options,
                     bool closed_loop, Error *error);

/* What a trial is called while it runs, and the line that says so. */
typedef struct TrialWatch {
    Progress progress;
    char name[192];
} TrialWatch;

/* Without pixels, to the end or for some seconds. Ctrl-C makes it fail. */
bool trial_run(Trial *trial, const Recording *recording, double seconds, TrialWatch *watch,
               Error *error);

void trial_free(Trial *trial);

#endif
