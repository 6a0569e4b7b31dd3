/* The bandwidth study, between running it and reporting on it. */
#ifndef APP_STUDY_BENCH_H
#define APP_STUDY_BENCH_H

#include "app/study/study.h"

/* DirectFlip is commonly said to cut a full-screen application's traffic by this much. */
#define CLAIM_MIN_PCT 30.0
#define CLAIM_MAX_PCT 50.0

#define SAVINGS_SECTION "savings"
#define PATHS_SECTION "paths"
#define LIMITS_SECTION "limits"
#define DAMAGE_SECTION "damage"
#define DEPTH_SECTION "16-bit"

enum {
    MAX_MODES = 3
};

typedef struct BenchResults {
    Study study;
    char modes[MAX_MODES][48];
    Size sizes[MAX_MODES];
    size_t mode_count;
} BenchResults;

#define SAVINGS_TITLE                                                                          \
    "What each path saves against composition. Only the DRAM's milliwatts follow from a data " \
    "sheet"
#define CLAIM_QUESTION "Does DirectFlip cut a full-screen application's traffic by 30 to 50%?"

/* The answer in words, from the rows of bench_savings(); empty if they do not give one. */
void bench_answer(const json_t *savings, char *text, size_t text_bytes);

/* Describes the study's results in words: overall, and as they bear on the claim. */
void bench_describe(const BenchResults *results, char *text, size_t text_bytes);
void bench_judge_claim(const BenchResults *results, const json_t *claims, char *text,
                       size_t text_bytes);

/* Returns the mark for a row's pace, which bench_describe() explains, or "" if it needs none. */
const char *bench_pace_mark(const json_t *row);

/* New arrays of some of its rows; NULL without memory. The claims are those of the first mode. */
json_t *bench_select(const BenchResults *results, const char *section, size_t mode);
json_t *bench_claims(const BenchResults *results);
json_t *bench_savings(const BenchResults *results);

extern const TableColumn saving_columns[], claim_columns[], variation_columns[];

bool bench_print(const BenchResults *results, FILE *out, Error *error);
bool bench_write_html(const BenchResults *results, FILE *out, Error *error);

#endif
