/* The conformance suite: cases that test a miniport through the public calls. */
#ifndef ANALYSIS_CONFORM_CONFORM_H
#define ANALYSIS_CONFORM_CONFORM_H

#include "workloads/scenario/setup.h"

enum {
    CASE_MOST_PIXELS = 1024 * 768 /* in a picture that a case compares */
};

typedef struct Trial Trial;

typedef struct Case {
    char name[80]; /* such as "gdi/bitblt/multipass" */
    const char *meaning;
    void (*run)(Trial *trial, const struct Case *self);
    const char *settings; /* as for --set, with spaces between them; may be NULL */
    const char *mode;     /* NULL for 320x240 at 60 Hz */
    RefreshRange range;
    bool has_second_monitor;
    uint32_t arguments[2]; /* tell apart the cases that share a `run` */
} Case;

/* It starts as all zeros. */
typedef struct CaseList {
    Case *cases;
    size_t count, capacity;
    bool is_incomplete; /* the host ran out of memory */
} CaseList;

typedef enum CaseOutcome {
    CASE_NOT_RUN,
    CASE_PASSED,
    CASE_SKIPPED, /* the miniport does not claim the feature */
    CASE_FAILED,
} CaseOutcome;

typedef struct CaseResult {
    CaseOutcome outcome;
    char call[1024];    /* the last that was made */
    char expected[256]; /* or why it was skipped */
    char got[1024];
    double duration_s;                      /* on the host */
    Size picture_size;                      /* zeros unless the failure has pictures */
    uint32_t pictures[3][CASE_MOST_PIXELS]; /* expected, got, and their difference; 0xAARRGGBB */
} CaseResult;

typedef struct ConformWork {
    const SetupChange *change; /* the machine and the miniport */
    CaseList list;
    uint32_t jobs;
    uint32_t timeout_s; /* on the host, for each case */
    bool logs_calls;    /* prints the miniport's calls and messages on stderr */
    /* Receives the results in the list's order. Returning false stops the work. */
    bool (*collect)(void *context, const Case *finished, const CaseResult *result);
    bool (*should_stop)(void *context);
    void *context;
} ConformWork;

/* Lists the cases whose names contain a match of a shell pattern, in any letter case, or all. */
bool conform_list(CaseList *list, const char *pattern, Error *error);
void case_list_free(CaseList *list);

/* Runs each case in a process of its own. It fails if the miniport cannot even be loaded. */
bool conform_run(const ConformWork *work, Error *error);

#endif
