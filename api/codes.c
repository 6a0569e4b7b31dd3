#include "api/codes.h"

#include "flipsim/flipsim.h"

const Choice result_choices[] = {
#define X(name, value) {#name, value},
    FS_RESULTS(X)
#undef X
        {0},
};

const Choice device_type_choices[] = {{"hal", FS_DEVTYPE_HAL},
                                      {"ref", FS_DEVTYPE_REF},
                                      {"sw", FS_DEVTYPE_SW},
                                      {"nullref", FS_DEVTYPE_NULLREF},
                                      {0}};

const Choice behavior_choices[] = {
    {"fpu_preserve", FS_CREATE_FPU_PRESERVE},
    {"multithreaded", FS_CREATE_MULTITHREADED},
    {"puredevice", FS_CREATE_PUREDEVICE},
    {"software_vertexprocessing", FS_CREATE_SOFTWARE_VERTEXPROCESSING},
    {"hardware_vertexprocessing", FS_CREATE_HARDWARE_VERTEXPROCESSING},
    {"mixed_vertexprocessing", FS_CREATE_MIXED_VERTEXPROCESSING},
    {"adaptergroup_device", FS_CREATE_ADAPTERGROUP_DEVICE},
    {0}};

const Choice swap_effect_choices[] = {{"discard", FS_SWAP_DISCARD}, {"flip", FS_SWAP_FLIP},
                                      {"copy", FS_SWAP_COPY},       {"overlay", FS_SWAP_OVERLAY},
                                      {"flipex", FS_SWAP_FLIPEX},   {0}};

const Choice present_flag_choices[] = {
    {"lockable_backbuffer", FS_PRESENTFLAG_LOCKABLE_BACKBUFFER},
    {"discard_depthstencil", FS_PRESENTFLAG_DISCARD_DEPTHSTENCIL},
    {"deviceclip", FS_PRESENTFLAG_DEVICECLIP},
    {"video", FS_PRESENTFLAG_VIDEO},
    {0}};

const Choice interval_choices[] = {{"default", FS_INTERVAL_DEFAULT},
                                   {"one", FS_INTERVAL_ONE},
                                   {"two", FS_INTERVAL_TWO},
                                   {"three", FS_INTERVAL_THREE},
                                   {"four", FS_INTERVAL_FOUR},
                                   {"immediate", FS_INTERVAL_IMMEDIATE},
                                   {0}};

const Choice clear_choices[] = {
    {"target", FS_CLEAR_TARGET}, {"zbuffer", FS_CLEAR_ZBUFFER}, {"stencil", FS_CLEAR_STENCIL}, {0}};

const Choice filter_choices[] = {
    {"none", FS_FILTER_NONE}, {"point", FS_FILTER_POINT}, {"linear", FS_FILTER_LINEAR}, {0}};

const Choice usage_choices[] = {
    {"rendertarget", FS_USAGE_RENDERTARGET},   {"depthstencil", FS_USAGE_DEPTHSTENCIL},
    {"writeonly", FS_USAGE_WRITEONLY},         {"dynamic", FS_USAGE_DYNAMIC},
    {"autogenmipmap", FS_USAGE_AUTOGENMIPMAP}, {0}};

const Choice pool_choices[] = {{"default", FS_POOL_DEFAULT},
                               {"managed", FS_POOL_MANAGED},
                               {"systemmem", FS_POOL_SYSTEMMEM},
                               {"scratch", FS_POOL_SCRATCH},
                               {0}};

const Choice lock_choices[] = {{"readonly", FS_LOCK_READONLY},
                               {"nosyslock", FS_LOCK_NOSYSLOCK},
                               {"nooverwrite", FS_LOCK_NOOVERWRITE},
                               {"discard", FS_LOCK_DISCARD},
                               {"donotwait", FS_LOCK_DONOTWAIT},
                               {"no_dirty_update", FS_LOCK_NO_DIRTY_UPDATE},
                               {0}};
