/* The machine behind the C API. */
#ifndef API_MACHINE_H
#define API_MACHINE_H

#include "api/call.h"
#include "board/machine.h"
#include "driver/handles/calls.h"
#include "driver/handles/handle_table.h"

MACHINE_CALLS(API_DECLARE_CALL, API_DECLARE_CALL)

#define LATEST_NS UINT64_C(1000000000000000) /* eleven days */
#define IN_PROBE_CALLBACK_TEXT "a probe callback may only ask questions"

/* fs_machine_create() for a configuration that has been worked out already. */
FsResult api_machine_create(const MachineConfig *config, const char *name, FsMachine *machine,
                            Error *error);

/* Creates a handle for an existing machine, which must outlive the handle. */
FsResult api_machine_borrow(Machine *borrowed, FsMachine *machine);

typedef struct ApiOrigin {
    MachineConfig config;
    char name[256];
} ApiOrigin;

/*
 * Returns what the machine was created from, or NULL if it is borrowed or the handle is not a
 * machine's.
 */
const ApiOrigin *api_machine_origin(FsMachine machine);

/* NULL unless the handle is a machine's. */
Machine *api_machine(FsMachine machine);

/* Cuts the text to fit. `message` may be NULL. */
void api_set_message(FsMessage *message, const char *text);

/* If no message has come since `earlier_count`, replaces the last, which is of another call. */
void api_explain_failure(Host *host, uint64_t earlier_count, const char *call, FsResult result);

#endif
