#include "sim/frame_record.h"

const Label latency_parts[PART_COUNT] = {
#define X(id, name, words) {name, words},
    LATENCY_PARTS(X)
#undef X
};

const Label frame_causes[CAUSE_COUNT] = {
#define X(id, name, words) {name, words},
    FRAME_CAUSES(X)
#undef X
};
