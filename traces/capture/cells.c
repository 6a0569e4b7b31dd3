#include "traces/capture/cells.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "sim/util/text.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"
#define MINUS_SIGN "\xe2\x88\x92" /* U+2212, which Nordic locales write for a hyphen */

/* PresentMon can subtract unsigned ticks the wrong way round: 2^64 of them, at 100 to 1 MHz. */
#define MIN_WRAPPED_MS (0x1p64 / 1e5)
#define MAX_WRAPPED_MS (0x1p64 / 1e3)

enum {
    LONGEST_NUMBER_BYTES = 63,
    LONGEST_QUOTE_BYTES = 48,
    SECONDS_PER_DAY = 24 * 3600
};

const char *cells_text(const Cells *cells, Column column)
{
    const char *text = header_cell(&cells->header, cells->row, column, KIND_INPUT);
    return text ? text : "";
}

/* Puts the column and its text before the complaint in `error`. Returns false. */
static bool blame(const Cells *cells, Column column, Error *error)
{
    const char *text = cells_text(cells, column);
    size_t length = strnlen(text, LONGEST_QUOTE_BYTES);
    while ((text[length] & 0xc0) == 0x80) {
        length--; /* to the start of a UTF-8 sequence */
    }
    error_prefix(error, "%s is \"%.*s%s\", ", column_name(column), (int)length, text,
                 text[length] ? "..." : "");
    return false;
}

#define FAIL_CELL(cells, column, error, ...) \
    (error_set(error, __VA_ARGS__), blame(cells, column, error))

bool text_is_gap(const char *text)
{
    return !*text || strcasecmp(text, "NA") == 0 || strcasecmp(text, "N/A") == 0;
}

static void count_gap(Cells *cells, Column column)
{
    if (cells->gap_count++ == 0) {
        cells->first_gap_line = cells->line;
        cells->first_gap_column = column;
    }
}

/* NULL if there is no value. */
static const char *take_value(Cells *cells, Column column)
{
    const char *text = header_cell(&cells->header, cells->row, column, KIND_INPUT);
    if (!text || !text_is_gap(text)) {
        return text;
    }
    count_gap(cells, column);
    return NULL;
}

bool cells_require(const Cells *cells, Column column, Error *error)
{
    if (header_has(&cells->header, column) && text_is_gap(cells_text(cells, column))) {
        return FAIL(error, "%s has no value; fill it in or delete the row", column_name(column));
    }
    return true;
}

/*
 * PresentMon writes three decimals, so "16,667" is the usual form of a number with a decimal
 * comma. It is read as one, and cells_check_commas() later asks the whole file for proof.
 */
static bool read_decimal(const char *text, double *number, bool *comma_is_proven)
{
    const char *comma = strchr(text, ',');
    if (text_to_number(text, number)) {
        *comma_is_proven |= comma != NULL;
        return true;
    }
    if (!comma || strlen(text) > LONGEST_NUMBER_BYTES) {
        return false;
    }
    char pointed[LONGEST_NUMBER_BYTES + 1];
    memcpy(pointed, text, strlen(text) + 1);
    pointed[comma - text] = '.';
    return text_to_number(pointed, number);
}

/* Copies the groups of three digits that follow this separator. Returns the rest of the text. */
static const char *take_groups(const char *text, const char *separator, char **digits)
{
    const size_t length = strlen(separator);
    for (; strncmp(text, separator, length) == 0 && strspn(text + length, DIGITS) == 3;
         text += length + 3) {
        *digits = stpncpy(*digits, text + length, 3);
    }
    return text;
}

/*
 * Takes out thousands separators where they leave no doubt, as in 1,774.82 and 1.234.567 but not in
 * 1,774. Returns `plain` if it did, or else the text.
 */
static const char *ungroup(const char *text, char plain[LONGEST_NUMBER_BYTES + 1])
{
    static const char *const separators[] = {",", ".", " ", "'", "\xc2\xa0", "\xe2\x80\xaf"};
    const size_t lead_bytes = strspn(text, "-" DIGITS);
    const char *groups = text + lead_bytes;
    if (lead_bytes == 0 || lead_bytes > strlen("-999") || strlen(text) > LONGEST_NUMBER_BYTES) {
        return text;
    }
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        if (*groups != *separators[i]) {
            continue;
        }
        char *end = plain + lead_bytes;
        const char *rest = take_groups(groups, separators[i], &end);
        const bool may_be_decimals = strchr(".,", *groups) && strlen(groups) == strlen(",000");
        if (rest > groups && !may_be_decimals && strchr(".,", *rest) && *rest != *groups) {
            memcpy(plain, text, lead_bytes);
            memcpy(end, rest, strlen(rest) + 1);
            return plain;
        }
    }
    return text;
}

static bool read_signed(const char *text, double *number, bool *comma_is_proven)
{
    const bool has_minus_sign = strncmp(text, MINUS_SIGN, strlen(MINUS_SIGN)) == 0;
    if (!read_decimal(text + (has_minus_sign ? strlen(MINUS_SIGN) : 0), number, comma_is_proven)) {
        return false;
    }
    *number = has_minus_sign ? -*number : *number;
    return true;
}

bool text_to_loose_number(const char *text, double *number)
{
    bool comma_is_proven = false;
    char plain[LONGEST_NUMBER_BYTES + 1];
    return read_signed(ungroup(text, plain), number, &comma_is_proven);
}

static bool parse_number(Cells *cells, Column column, double *number, Error *error)
{
    char plain[LONGEST_NUMBER_BYTES + 1];
    const char *text = ungroup(cells_text(cells, column), plain);
    cells->comma_is_proven |= text == plain && strchr(text, ',');
    if (!read_signed(text, number, &cells->comma_is_proven)) {
        return FAIL_CELL(cells, column, error,
                         "not a finite number; write it without units or thousands separators, "
                         "or delete the row");
    }
    const bool has_comma = strchr(text, ',') != NULL;
    if (has_comma && !cells->decimal_comma_line) {
        cells->decimal_comma_line = cells->line;
    } else if (!cells->decimal_point_line && strchr(text, '.')) {
        cells->decimal_point_line = cells->line;
    }
    if (cells->decimal_comma_line && cells->decimal_point_line) {
        return FAIL_CELL(cells, column, error,
                         "but line %zu has a %s in a number, so one may separate thousands; use "
                         "one decimal mark and no separators",
                         has_comma ? cells->decimal_point_line : cells->decimal_comma_line,
                         has_comma ? "point" : "comma");
    }
    return true;
}

bool cells_check_commas(const Cells *cells, Error *error)
{
    if (cells->decimal_comma_line && !cells->comma_is_proven) {
        return FAIL(error, "the commas in numbers could mark decimals or thousands; save the file "
                           "with decimal points and no thousands separators");
    }
    return true;
}

bool cells_integer(Cells *cells, Column column, int64_t least, int64_t most, int64_t *value,
                   Error *error)
{
    if (!take_value(cells, column)) {
        return true;
    }
    double number = 0;
    if (!parse_number(cells, column, &number, error)) {
        return false;
    }
    if (number < (double)least || number > (double)most || number != floor(number)) {
        return FAIL_CELL(cells, column, error,
                         "not a whole number from %" PRId64 " to %" PRId64
                         "; correct it or delete the row",
                         least, most);
    }
    *value = (int64_t)number;
    return true;
}

bool text_to_flag(const char *text, bool *value)
{
    static const char *const words[][2] = {{"0", "1"}, {"false", "true"}, {"no", "yes"}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(text, words[i][0]) == 0 || strcasecmp(text, words[i][1]) == 0) {
            *value = strcasecmp(text, words[i][1]) == 0;
            return true;
        }
    }
    double number = 0;
    if (!text_to_number(text, &number) || (number != 0 && number != 1)) {
        return false;
    }
    *value = number == 1;
    return true;
}

bool cells_flag(Cells *cells, Column column, bool *value, Error *error)
{
    const char *text = take_value(cells, column);
    return !text || text_to_flag(text, value) ||
           FAIL_CELL(cells, column, error, "neither true nor false; write 1 or 0");
}

static bool consists_of(const char *text, const char *characters)
{
    return *text && text[strspn(text, characters)] == '\0';
}

bool cells_address(Cells *cells, Column column, uint64_t *value, Error *error)
{
    const char *text = take_value(cells, column);
    if (!text) {
        return true;
    }
    const char *digits = strncasecmp(text, "0x", 2) == 0 ? text + 2 : text;
    if (consists_of(digits, HEX_DIGITS)) {
        /* A spreadsheet that takes an address for a number writes it back in decimal. */
        const bool is_decimal = *text != '0' && consists_of(text, DIGITS);
        errno = 0;
        *value = strtoull(digits, NULL, is_decimal ? 10 : 16);
        if (errno == 0) {
            return true;
        }
    } else if (consists_of(text, DIGITS ".,eE+") && strpbrk(text, "eE")) {
        return FAIL_CELL(cells, column, error,
                         "rounded by a spreadsheet so that swap chains cannot be told apart; use "
                         "the original file, or import the column as text");
    }
    return FAIL_CELL(cells, column, error, "not a 64-bit address; write it as in 0x1F40FEA6D20");
}

static bool find_named_mode(const char *text, PresentMode *value)
{
    for (PresentMode mode = 0; mode < PRESENT_MODE_COUNT; mode++) {
        if (names_match(text, present_mode_info(mode)->name)) {
            *value = mode;
            return true;
        }
    }
    /* Early versions of PresentMon had a name for the step before independent flip. */
    const bool is_direct_flip = names_match(text, "Hardware: Direct Flip");
    *value = is_direct_flip ? PRESENT_MODE_INDEPENDENT_FLIP : PRESENT_MODE_OTHER;
    return is_direct_flip || names_match(text, "Unknown");
}

bool cells_mode(Cells *cells, Column column, ModeNumbers numbers, PresentMode *value, Error *error)
{
    const char *text = take_value(cells, column);
    if (!text) {
        return true;
    }
    if (strchr(DIGITS, *text)) {
        int64_t number = 0;
        if (!cells_integer(cells, column, 0, (int64_t)numbers.count - 1, &number, error)) {
            return false;
        }
        *value = numbers.modes[number];
        return true;
    }
    if (find_named_mode(text, value)) {
        return true;
    }
    Suggestion suggestion = {.typed = text};
    for (PresentMode mode = 0; mode < PRESENT_MODE_COUNT; mode++) {
        suggestion_offer(&suggestion, present_mode_info(mode)->name);
    }
    return FAIL_CELL(cells, column, error, "not a known mode; write one such as \"%s\"",
                     suggestion.best ? suggestion.best
                                     : present_mode_info(PRESENT_MODE_COMPOSED_FLIP)->name);
}

bool cells_number(Cells *cells, Column column, double *value, Error *error)
{
    return !take_value(cells, column) || parse_number(cells, column, value, error);
}

/* Takes a number of at most `most`, and one of the separators after it. */
static bool take_date_part(const char **text, const char *separators, int most, int *value)
{
    char *end = NULL;
    const long number = strtol(*text, &end, 10);
    if (end == *text || number < 0 || number > most || !*end || !strchr(separators, *end)) {
        return false;
    }
    *value = (int)number;
    *text = end + 1;
    return true;
}

/* PresentMon writes "2024-3-9 7:05:01.123456700". A time without a fraction has lost it. */
static bool read_date_time(const char *text, int64_t *day, double *second_of_day)
{
    struct tm date = {0};
    int hour = 0;
    int minute = 0;
    double second = 0;
    if (!take_date_part(&text, "-/", 9999, &date.tm_year) ||
        !take_date_part(&text, "-/", 12, &date.tm_mon) ||
        !take_date_part(&text, " T", 31, &date.tm_mday) || !take_date_part(&text, ":", 23, &hour) ||
        !take_date_part(&text, ":", 59, &minute) || !strpbrk(text, ".,") ||
        !text_to_loose_number(text, &second) || second < 0 || second >= 61) {
        return false;
    }
    date.tm_year -= 1900;
    date.tm_mon -= 1;
    *day = timegm(&date) / SECONDS_PER_DAY;
    *second_of_day = (hour * 60 + minute) * 60 + second;
    return true;
}

static void count_digits(StampDigits *most, const char *number)
{
    int significant = 0;
    int decimals = 0;
    bool is_in_fraction = false;
    for (; *number && *number != 'e' && *number != 'E'; number++) {
        const bool is_digit = *number >= '0' && *number <= '9';
        significant += is_digit && (significant > 0 || *number != '0');
        decimals += is_digit && is_in_fraction;
        is_in_fraction |= *number == '.' || *number == ',';
    }
    const long exponent = *number ? strtol(number + 1, NULL, 10) : 0;
    most->significant = MAX(most->significant, significant);
    most->decimals = MAX(most->decimals, decimals - (int)MAX(MIN(exponent, DBL_DIG), -DBL_DIG));
}

bool cells_stamp(Cells *cells, Column column, double *value, Error *error)
{
    const char *text = cells_text(cells, column);
    if (!strchr(text, ':')) {
        if (!cells->rounded_time_line && strpbrk(text, "eE")) {
            cells->rounded_time_line = cells->line;
        }
        char plain[LONGEST_NUMBER_BYTES + 1];
        count_digits(&cells->stamp_digits, ungroup(text, plain));
        return cells_number(cells, column, value, error);
    }
    int64_t day = 0;
    if (!read_date_time(text, &day, value)) {
        return FAIL_CELL(cells, column, error,
                         "not like 2024-03-09 07:05:01.1234567, so a spreadsheet may have rounded "
                         "it; use the original file, or import the column as text");
    }
    count_digits(&cells->stamp_digits, strrchr(text, ':'));
    cells->stamp_digits.significant = DBL_DIG;
    if (!cells->date_line) {
        cells->date_line = cells->line;
        cells->first_day = day;
    }
    *value += (double)((day - cells->first_day) * SECONDS_PER_DAY);
    return true;
}

bool cells_duration(Cells *cells, Column column, bool may_be_negative, int64_t *value_ns,
                    Error *error)
{
    if (!take_value(cells, column)) {
        return true;
    }
    double number_ms = 0;
    if (!parse_number(cells, column, &number_ms, error)) {
        return false;
    }
    if (fabs(number_ms) >= MIN_WRAPPED_MS && fabs(number_ms) <= MAX_WRAPPED_MS) {
        count_gap(cells, column);
        return true;
    }
    if (fabs(number_ms) > MAX_SPAN_MS) {
        return FAIL_CELL(cells, column, error, "more than %d hours; correct it or delete the row",
                         CAPTURE_MAX_SPAN_HOURS);
    }
    if (number_ms < 0 && !may_be_negative) {
        return FAIL_CELL(cells, column, error, "a negative duration; correct it or delete the row");
    }
    *value_ns = llround(number_ms * (double)NS_PER_MS);
    return true;
}
