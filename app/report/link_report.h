/* The link to a monitor: how full the named one is, or which one the mode needs. */
#ifndef APP_REPORT_LINK_REPORT_H
#define APP_REPORT_LINK_REPORT_H

#include "app/report/json.h"
#include "sim/output_link.h"

/* Each ends a line whose label the caller has printed. */
void print_link(FILE *out, const Settings *settings, const MonitorInput *input,
                const VideoTiming *mode);
void print_monitor_input(FILE *out, const MonitorInput *input);

json_t *json_from_link(const Settings *settings, const MonitorInput *input,
                       const VideoTiming *mode);
json_t *json_from_monitor_input(const MonitorInput *input);

#endif
