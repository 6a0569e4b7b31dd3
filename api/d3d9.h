/* The rows of Direct3D 9's calls, and the statement that gives their present parameters. */
#ifndef API_D3D9_H
#define API_D3D9_H

#include "api/call.h"
#include "driver/d3d9/calls.h"

D3D9_CALLS(API_DECLARE_CALL, API_DECLARE_CALL)

typedef struct HeadParameters {
    uint32_t head;
    FsPresentParameters given;
} HeadParameters;

/* Its arguments are a HeadParameters, and it has no function to invoke. */
extern const ApiCall api_present_parameters;

#endif
