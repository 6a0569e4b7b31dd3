/* The steady state that --warm-up or --start asks for. If none was measured, nothing is added. */
#ifndef APP_REPORT_STEADY_H
#define APP_REPORT_STEADY_H

#include "app/report/json.h"

typedef struct ClientKey {
    char text[32];
} ClientKey;

/*
 * Returns a client's key, such as "scanout_gb_s", which names its member in `steady` and its column
 * in a study.
 */
ClientKey steady_client_key(size_t client);

void print_steady(FILE *out, const SteadyState *steady);

/* Adds its figures to an object, as json_with_member() does. They are null if there are none. */
json_t *json_with_steady_figures(json_t *object, const SteadyState *steady);

#endif
