/* A launched program, and the socket and the memory through which its layer speaks. */
#ifndef WORKLOADS_LAUNCH_CHILD_H
#define WORKLOADS_LAUNCH_CHILD_H

#include <sys/types.h>

#include "sim/util/error.h"
#include "traces/launch_protocol.h"

typedef struct ChildDesc {
    char *const *arguments; /* the program, its arguments, and NULL */
    const char *layer_directory;
    bool keeps_off_stdout; /* its output goes to stderr, because ours has stdout */
} ChildDesc;

typedef struct Child {
    pid_t pid; /* 0 before it starts, and once it has been waited for */
    int socket;
    const uint8_t *pixels; /* the shared memory, which cannot shrink; the child may be writing it */
} Child;

bool child_start(Child *child, const ChildDesc *desc, Error *error);

typedef enum ChildState {
    CHILD_RUNNING,
    CHILD_SUCCEEDED,
    CHILD_FAILED,
} ChildState;

/* Of the process that was started. What that has started may still hold the socket. */
ChildState child_state(const Child *child);

typedef enum Received {
    RECEIVED_NOTHING,
    RECEIVED_REQUEST,
    RECEIVED_RUBBISH,
    RECEIVED_END,
} Received;

/* Only the size of what it receives is checked. */
Received child_receive(const Child *child, int timeout_ms, LaunchRequest *request);

/* A child that has gone, or that does not read, shows at the next child_receive(). */
void child_send(const Child *child, const LaunchReply *reply);

typedef enum ChildEnding {
    CHILD_IS_SILENT,  /* no layer has spoken for it */
    CHILD_HAS_LAYER,  /* which sends it SIGTERM when the socket closes; a second would cut its exit
                         short */
    CHILD_IS_LEAVING, /* of its own accord */
} ChildEnding;

/*
 * Closes the socket and waits for the child: for a moment unless it is silent, then after SIGTERM,
 * and then after SIGKILL. Returns its wait status, or 0 if it had to be told to end.
 */
int child_end(Child *child, ChildEnding ending);

#endif
