/* --warm-up: the rates from some time on, over all cards and applications. */
#ifndef APP_REPORT_STEADY_H
#define APP_REPORT_STEADY_H

#include "app/report/json.h"

typedef struct Steady {
    Machine *machine;
    Probe probe;
    Timer start;
    uint64_t from_ps;
    uint64_t bytes_before[CLIENT_COUNT];
    double energy_before_mj;
    uint64_t displayed_by_mode[PRESENT_MODE_COUNT], displayed, latency_sum_ps;
} Steady;

/* It starts as all zeros, and may be detached while it is. */
void steady_attach(Steady *steady, Machine *machine, uint64_t from_ps);
void steady_detach(Steady *steady);

/* False if the run has ended within the warm-up. */
bool steady_check(const Steady *steady, Error *error);

typedef struct ClientKey {
    char text[32];
} ClientKey;

/* As "scanout_gb_s": a client's member in `steady`, and its column in a study. */
ClientKey steady_client_key(size_t client);

/* With none attached, these add nothing. The second is as json_with_member(). */
void print_steady(FILE *out, const Steady *steady);
json_t *json_with_steady(json_t *document, const Steady *steady);

#endif
