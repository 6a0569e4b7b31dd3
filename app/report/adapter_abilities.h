/* What Direct3D 9 says that an adapter can do, for `flipsim adapters`. */
#ifndef APP_REPORT_ADAPTER_ABILITIES_H
#define APP_REPORT_ADAPTER_ABILITIES_H

#include <jansson.h>
#include <stdio.h>

#include "flipsim/direct3d.h"

/* NULL if memory ran out. */
json_t *json_from_caps(FsDirect3D direct3d, uint32_t adapter);
json_t *json_from_formats(FsDirect3D direct3d, uint32_t adapter);

void print_abilities(FILE *out, FsDirect3D direct3d, uint32_t adapter);

#endif
