#include "sim/miniport_call.h"

#include <stdio.h>

const DdiInfo *ddi_info(Ddi ddi)
{
    static const DdiInfo infos[DDI_COUNT] = {
#define X(id, name, scope, housekeeping) [id] = {"DxgkDdi" #name, DDI_SCOPE_##scope, housekeeping},
        DDIS(X)
#undef X
    };
    return &infos[ddi];
}

enum {
    MAX_NAMES = 9
};

/* The names of a call's flags from bit 0 up, or of BuildPagingBuffer's operations from 0 up. */
static const char *const *flag_names(Ddi ddi)
{
    static const char *const names[DDI_COUNT][MAX_NAMES] = {
        [DDI_CREATE_ALLOCATION] = {"CpuVisible", "PermanentSysMem"},
        [DDI_PRESENT] = {"Blt", "ColorFill", "Flip", "FlipWithNoWait", [7] = "Rotate"},
        [DDI_BUILD_PAGING_BUFFER] = {"Transfer", "Fill",
                                     "DiscardContent", [5] = "MapApertureSegment",
                                     "UnmapApertureSegment"},
        [DDI_SUBMIT_COMMAND] = {"Paging", "Present", "RedirectedPresent", "NullRendering", "Flip",
                                "FlipWithNoWait", "ContextSwitch", "Resubmission"},
        [DDI_SET_SOURCE_ADDRESS] = {"ModeChange", "FlipImmediate", "FlipOnNextVSync", "FlipStereo",
                                    "FlipStereoTemporaryMono", "FlipStereoPreferRight",
                                    "SharedPrimaryTransition", "IndependentFlipExclusive",
                                    "MoveFlip"},
        [DDI_CONTROL_INTERRUPT] = {"Enable"},
        [DDI_SET_POINTER_SHAPE] = {"Monochrome", "Color", "MaskedColor"},
        [DDI_SET_POINTER_POSITION] = {"Visible"},
    };
    return names[ddi == DDI_SET_SOURCE_ADDRESS_WITH_OVERLAY ? DDI_SET_SOURCE_ADDRESS : ddi];
}

void ddi_name_flags(Ddi ddi, uint32_t flags, char text[DDI_FLAGS_TEXT_BYTES])
{
    const char *const *names = flag_names(ddi);
    const bool is_operation = ddi == DDI_BUILD_PAGING_BUFFER;
    uint32_t unnamed = flags;
    size_t used = 0;
    text[0] = '\0';
    for (uint32_t i = 0; i < MAX_NAMES; i++) {
        if (names[i] && (is_operation ? flags == i : flags >> i & 1)) {
            used += (size_t)snprintf(text + used, DDI_FLAGS_TEXT_BYTES - used, "%s%s",
                                     used ? "|" : "", names[i]);
            unnamed = is_operation ? 0 : unnamed & ~(1U << i);
        }
    }
    if (unnamed) {
        snprintf(text + used, DDI_FLAGS_TEXT_BYTES - used, "%s%#x", used ? "|" : "", unnamed);
    }
}
