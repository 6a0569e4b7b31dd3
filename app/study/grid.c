#include "app/study/grid.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/util/text.h"

#define RANGE_FORMS "1..8, 30..120+30 or 64..4096x2"

static bool add_value(Axis *axis, const char *value, size_t length, Error *error)
{
    text_buffer_add(&axis->text, value, length);
    text_buffer_add(&axis->text, "", 1);
    return ++axis->count <= MAX_AXIS_VALUES ||
           FAIL(error, "an axis takes at most %d values", MAX_AXIS_VALUES);
}

static bool read_number(const char *text, size_t length, double *number)
{
    char own[64] = "";
    text_append(own, sizeof own, "%.*s", (int)MIN(length, sizeof own), text);
    return length < sizeof own && text_to_number(own, number);
}

/* `rest` follows the two dots. */
static bool add_range(Axis *axis, double first, const char *rest, size_t length, Error *error)
{
    const size_t last_length = MIN(strcspn(rest, "+x*"), length);
    const bool multiplies = last_length < length && rest[last_length] != '+';
    double last = 0;
    double step = 1;
    if (!read_number(rest, last_length, &last) ||
        (last_length < length &&
         !read_number(rest + last_length + 1, length - last_length - 1, &step)) ||
        last < first || step <= multiplies || (multiplies && first <= 0)) {
        return FAIL(error, "write a range upwards, as " RANGE_FORMS);
    }
    for (int i = 0;; i++) {
        const double value = multiplies ? first * pow(step, i) : first + i * step;
        char text[32];
        if (value - last > fabs(last) * 1e-12) {
            return true;
        }
        if (!add_value(axis, text, (size_t)snprintf(text, sizeof text, "%.12g", value), error)) {
            return false;
        }
    }
}

static bool add_item(Axis *axis, const char *item, size_t length, Error *error)
{
    while (length > 0 && *item == ' ') {
        item++, length--;
    }
    while (length > 0 && item[length - 1] == ' ') {
        length--;
    }
    size_t dots = 0;
    double first = 0;
    while (dots + 1 < length && !(item[dots] == '.' && item[dots + 1] == '.')) {
        dots++;
    }
    if (dots + 1 < length && read_number(item, dots, &first)) {
        return add_range(axis, first, item + dots + 2, length - dots - 2, error);
    }
    return (length > 0 || FAIL(error, "a value is empty; remove its comma")) &&
           add_value(axis, item, length, error);
}

bool axis_parse(Axis *axis, const char *text, Error *error)
{
    text += strspn(text, "-");
    const size_t name_length = strcspn(text, "=");
    if (name_length == 0 || name_length >= sizeof axis->name || !text[name_length]) {
        return FAIL(error, "give NAME=VALUES, as in path=composed,direct or fps=30..120+30");
    }
    memcpy(axis->name, text, name_length);
    for (const char *item = text + name_length; *item; item += strcspn(item, ",")) {
        item++;
        if (!add_item(axis, item, strcspn(item, ","), error)) {
            return false;
        }
    }
    axis->values = axis->text.failed ? NULL : calloc(axis->count + 1, sizeof *axis->values);
    const char *value = axis->text.text;
    for (size_t i = 0; axis->values && i < axis->count; i++, value += strlen(value) + 1) {
        axis->values[i] = value;
    }
    return axis->values || FAIL_NO_MEMORY(error);
}

void axis_free(Axis *axis)
{
    text_buffer_free(&axis->text);
    free(axis->values);
}

size_t grid_coordinate(const Axis *axes, size_t count, size_t axis, uint64_t point)
{
    for (size_t later = axis + 1; later < count; later++) {
        point /= axes[later].count;
    }
    return (size_t)(point % axes[axis].count);
}

bool share_parse(const char *text, uint64_t point_count, Share *share, Error *error)
{
    const size_t length = strcspn(text, "/");
    double which = 0;
    double of = 0;
    if (!text[length] || !read_number(text, length, &which) ||
        !text_to_number(text + length + 1, &of) || which != floor(which) || of != floor(of) ||
        which < 1 || which > of || of > UINT32_MAX) {
        return FAIL(error, "give I/N, with I from 1 to N");
    }
    const uint64_t before = (uint64_t)which - 1;
    const uint64_t each = point_count / (uint64_t)of;
    const uint64_t larger = point_count % (uint64_t)of;
    *share = (Share){before * each + MIN(before, larger), each + (before < larger)};
    return true;
}
