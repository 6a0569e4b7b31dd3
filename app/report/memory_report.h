/* What memory and the engines did, from time 0 until now: by client, by channel and by engine. */
#ifndef APP_REPORT_MEMORY_REPORT_H
#define APP_REPORT_MEMORY_REPORT_H

#include <jansson.h>

#include "sim/memory/memory.h"

double memory_energy_mj(const Memory *memory);

json_t *json_from_memory(const Memory *memory);
json_t *json_from_engines(const Sim *sim);
void print_memory_report(FILE *out, const Memory *memory);

#endif
