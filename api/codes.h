/* The words for the C API's codes and flags, in scenario text. */
#ifndef API_CODES_H
#define API_CODES_H

#include "traces/language/values.h"

extern const Choice result_choices[], device_type_choices[], behavior_choices[],
    swap_effect_choices[], present_flag_choices[], interval_choices[], clear_choices[],
    filter_choices[], usage_choices[], pool_choices[], lock_choices[];

/* EACH(F, (a, b), (c, d)) is F(a, b) F(c, d), and LIST() puts commas between them. Up to 9. */
/* clang-format off */
#define EACH(F, ...) APPLY(F, NO_JOINT, __VA_ARGS__)
#define LIST(F, ...) APPLY(F, COMMA, __VA_ARGS__)
#define NO_JOINT()
#define COMMA() ,
#define TENTH(a, b, c, d, e, f, g, h, i, tenth, ...) tenth
#define APPLY(F, J, ...) \
    TENTH(__VA_ARGS__, APPLY9, APPLY8, APPLY7, APPLY6, APPLY5, APPLY4, APPLY3, APPLY2, APPLY1, 0)(F, J, __VA_ARGS__)
#define APPLY1(F, J, pair) F pair
#define APPLY2(F, J, pair, ...) F pair J() APPLY1(F, J, __VA_ARGS__)
#define APPLY3(F, J, pair, ...) F pair J() APPLY2(F, J, __VA_ARGS__)
#define APPLY4(F, J, pair, ...) F pair J() APPLY3(F, J, __VA_ARGS__)
#define APPLY5(F, J, pair, ...) F pair J() APPLY4(F, J, __VA_ARGS__)
#define APPLY6(F, J, pair, ...) F pair J() APPLY5(F, J, __VA_ARGS__)
#define APPLY7(F, J, pair, ...) F pair J() APPLY6(F, J, __VA_ARGS__)
#define APPLY8(F, J, pair, ...) F pair J() APPLY7(F, J, __VA_ARGS__)
#define APPLY9(F, J, pair, ...) F pair J() APPLY8(F, J, __VA_ARGS__)
/* clang-format on */

#endif
