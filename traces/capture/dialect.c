#include "traces/capture/dialect.h"

#include <string.h>

#define RECORD_V1 "record with PresentMon's --v1_metrics option"
#define V2_REFUSAL "this is a capture with PresentMon's 2.0 metrics, which are not read; " RECORD_V1
#define CURRENT_REFUSAL \
    "this is a capture with PresentMon's current metrics, which are not read; " RECORD_V1
#define MANGOHUD_REFUSAL \
    "this is a MangoHud log, which has no GPU times or present modes and is not read; " RECORD_V1

/* The first column that the header has decides. Outcome columns may have been deleted. */
static const struct {
    Column column;
    const Dialect *dialect;
    const char *refusal;
} signs[] = {
    {COLUMN_DROPPED, &presentmon_v1_dialect, NULL},
    {COLUMN_MS_UNTIL_RENDER_COMPLETE, &presentmon_v1_dialect, NULL},
    {COLUMN_DISPLAY_LATENCY, NULL, V2_REFUSAL},
    {COLUMN_CPU_BUSY, NULL, V2_REFUSAL},
    {COLUMN_MS_CPU_BUSY, NULL, CURRENT_REFUSAL},
    {COLUMN_TIME_IN_MS, NULL, CURRENT_REFUSAL},
    {COLUMN_TIME_IN_QPC, NULL, CURRENT_REFUSAL},
    {COLUMN_TIME_IN_SECONDS, &presentmon_v1_dialect, NULL},
    {COLUMN_FPS, NULL, MANGOHUD_REFUSAL},
};

bool dialect_check_text(const char *text, Error *error)
{
    if (text[strspn(text, " \t\n[")] != '{') {
        return true;
    }
    return FAIL(error, "this is %s, which is not read; give a CSV capture, or " RECORD_V1,
                strstr(text, "\"CaptureData\"") ? "a CapFrameX JSON capture" : "JSON");
}

bool dialect_recognise(const Header *header, const Dialect **dialect, Error *error)
{
    *dialect = &presentmon_v1_dialect;
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (header_has(header, signs[i].column)) {
            if (signs[i].refusal) {
                return FAIL(error, "%s", signs[i].refusal);
            }
            *dialect = signs[i].dialect;
            break;
        }
    }
    if (!header_has(header, (*dialect)->time_column)) {
        return FAIL(error, "the header has no %s column; restore it, or " RECORD_V1,
                    column_name((*dialect)->time_column));
    }
    return true;
}
