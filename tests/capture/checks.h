/* Shorthand for the capture reader's tests. Each text is read as the file "in.csv". */
#ifndef TESTS_CAPTURE_CHECKS_H
#define TESTS_CAPTURE_CHECKS_H

#include "tests/support/harness.h"
#include "traces/capture/capture.h"

/* Ends the case if the text is refused. */
Capture read_capture(const char *text);

void check_same_frames(const Capture *actual, const Capture *expected);
void check_same_outcomes(const Capture *actual, const Capture *expected);

/* Whether any warning has this part. */
bool has_warning(const Capture *capture, const char *part);

/* `warning` is part of the only warning that `text` gives, or NULL if it gives none. */
void check_reads_like(const char *text, const char *reference, const char *warning);

void check_refused(const char *text, size_t line, const char *cause);

#endif
