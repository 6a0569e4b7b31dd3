/* What Direct3D 9 says that an adapter can do, for `flipsim adapters`. */
#ifndef APP_REPORT_ADAPTER_ABILITIES_H
#define APP_REPORT_ADAPTER_ABILITIES_H

#include <jansson.h>
#include <stdio.h>

#include "analysis/adapter_list.h"

/* NULL if memory ran out. */
json_t *json_from_caps(const ListedAdapter *adapter);
json_t *json_from_formats(const ListedAdapter *adapter);

void print_abilities(FILE *out, const ListedAdapter *adapter);

#endif
