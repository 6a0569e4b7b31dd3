/* A statement's arguments, turned into those of a call. They outlive the statement. */
#ifndef API_INVOCATION_H
#define API_INVOCATION_H

#include "api/call.h"
#include "sim/monitor_info.h"

enum {
    API_MAX_ARGUMENTS = 40
};

/* A call that can be dispatched any number of times. It owns all that its arguments point to. */
typedef struct ApiInvocation {
    const ApiCall *call;
    void *arguments;
    const FsHandle *made; /* where the call puts its new handle; NULL if it makes none */
    Name name;            /* for that handle; empty if the statement gives none */
    struct ApiBlock *blocks;
} ApiInvocation;

/* What one simulated process keeps between its calls. It starts as all zeros. */
typedef struct ApiClient {
    FsMachine machine; /* the client holds no reference to it */
    FsPresentParameters present_parameters[MAX_HEADS];
    ApiInvocation invocation; /* the call in progress */
} ApiClient;

/* A statement that has been read with the parameters of api_call_signature(). */
typedef struct ApiStatement {
    const unsigned char *values;
    uint64_t given; /* a bit for each parameter */
    Scope *scope;
    bool has_pixels;
} ApiStatement;

/* The parameters of a call's statement, and then one with no name. */
void api_call_signature(const ApiCall *call, Parameter parameters[API_MAX_ARGUMENTS + 1]);

/*
 * Makes the statement the client's invocation, in place of the last one. On failure `*culprit` is
 * the name of the argument that is at fault.
 */
bool api_invocation_read(ApiClient *client, const ApiCall *call, const ApiStatement *statement,
                         const char **culprit, Error *error);

/*
 * Call this once the call has its result. It gives any new handle to the client under its name, and
 * frees the invocation.
 */
void api_invocation_end(ApiClient *client, Scope *scope);

/* Ends the handles that the client's calls made, and leaves it as it started. */
void api_client_fini(ApiClient *client);

#endif
