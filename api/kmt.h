/* The rows of the kernel calls, and the names of the constants that DXGI's calls take too. */
#ifndef API_KMT_H
#define API_KMT_H

#include "api/call.h"
#include "driver/kmt/calls.h"

KMT_CALLS(API_DECLARE_CALL, API_DECLARE_CALL)

extern const Choice dxgi_format_choices[], mode_rotation_choices[];

#endif
