/* The depth/stencil rules in real arithmetic, with layouts read off the formats' names. */
#ifndef TESTS_DRIVER_DEPTH_MODEL_H
#define TESTS_DRIVER_DEPTH_MODEL_H

#include "sim/pixel_format.h"

enum {
    MODEL_LOCKABLE_FORMATS = 4, /* they come first */
    MODEL_DEPTH_FORMATS = 19,
};

typedef enum DepthCode {
    CODE_INTEGER,
    CODE_BINARY32,
    CODE_20E4,
} DepthCode;

typedef struct DepthLayout {
    PixelFormat format;
    DepthCode code;
    uint64_t depth_mask, stencil_mask;
} DepthLayout;

extern const DepthLayout depth_layouts[MODEL_DEPTH_FORMATS];

const DepthLayout *depth_layout(PixelFormat format);

/* The target pixel after a copy between two different formats. */
uint64_t model_depth_copy(const DepthLayout *from, uint64_t source, const DepthLayout *to,
                          uint64_t target);

#endif
