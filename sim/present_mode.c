#include "sim/present_mode.h"

const PresentModeInfo *present_mode_info(PresentMode mode)
{
    static const PresentModeInfo modes[] = {
#define X(id, name, path, scanned) {name, path, scanned},
        PRESENT_MODES(X)
#undef X
    };
    return &modes[mode];
}
