/* How a public call fails: with a result code for the caller, and a reason for the debug layer. */
#ifndef DRIVER_HANDLES_REFUSAL_H
#define DRIVER_HANDLES_REFUSAL_H

#include "driver/handles/handle_table.h"

/* Tells the debug layer why, and returns the result. */
FsResult refuse_with(const Host *host, FsResult result, const char *call, const char *why);

/* Refuses the call for the reason `why`. If `why` is NULL, it returns FS_OK. */
static inline FsResult refuse(const Host *host, const char *call, const char *why)
{
    if (why) {
        refuse_with(host, FS_ERR_INVALIDCALL, call, why);
    }
    return why ? FS_ERR_INVALIDCALL : FS_OK;
}

/* The Direct3D 9 result that stands for a status of the driver. */
FsResult result_of(Status status);

#endif
