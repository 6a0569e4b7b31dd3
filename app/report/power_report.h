/* The whole device's power, with what follows from a data sheet kept apart from what is assumed. */
#ifndef APP_REPORT_POWER_REPORT_H
#define APP_REPORT_POWER_REPORT_H

#include "app/report/json.h"

void print_power(FILE *out, const Power *power, const Settings *settings);

/* Adds its figures to an object, as json_with_member() does. They are null unless they are known.
 */
json_t *json_with_power(json_t *object, const Power *power, bool is_known);

#endif
