/* The rows of the DXGI calls. */
#ifndef API_DXGI_H
#define API_DXGI_H

#include "api/call.h"
#include "driver/dxgi/calls.h"

DXGI_CALLS(API_DECLARE_CALL, API_DECLARE_CALL)

#endif
