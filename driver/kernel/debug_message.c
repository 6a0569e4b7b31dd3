#include "driver/kernel/debug_message.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MESSAGE_BYTES = 512
};

void driver_message(Sim *sim, const char *format, ...)
{
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    sim_emit(sim, (ProbeEvent){PROBE_DRIVER_MESSAGE, .message = message});
}

void driver_explain(Sim *sim, Status status, const char *format, ...)
{
    char cause[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    driver_message(sim, "%s: %s", status_name(status), cause);
}
