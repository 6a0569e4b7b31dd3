/*
 * Sends a scene through each opaque depth format in turn: up from lockable surfaces in system
 * memory, and back into others. Each step starts from the fence of the one before, so a read-back
 * has the depth unit to itself.
 */
#ifndef WORKLOADS_DEPTH_SURVEY_H
#define WORKLOADS_DEPTH_SURVEY_H

#include "driver/runtime/device.h"
#include "workloads/depth/image.h"

typedef struct SurveyListener {
    /*
     * Gives a format's result and the image that came back, whose stencil is 0 if the format has
     * none.
     */
    Status (*measured)(void *context, const DepthResult *result, const DepthImage *image);
    /* Called after the last format, or after the first failure. */
    void (*ended)(void *context, Status status);
    void *context;
} SurveyListener;

typedef struct LockablePair {
    Allocation *depth, *stencil;
} LockablePair;

typedef struct Survey {
    Device *device;
    const DepthImage *scene;
    SurveyListener listener;
    DepthResults results;
    LockablePair sent, returned;
    DepthImage image; /* the pixels of `returned`, read back */
    Allocation *opaque;
    FenceWaiter fence;
    uint64_t submitted_ps;
    ClientTraffic traffic_before;
} Survey;

size_t survey_format_count(void);

/* The survey starts as all zeros, and is to be stopped even after a failure. It keeps the scene. */
Status survey_start(Survey *survey, Device *device, const DepthImage *scene,
                    SurveyListener listener);
void survey_stop(Survey *survey);

#endif
