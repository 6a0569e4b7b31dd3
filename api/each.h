/* EACH(F, x, (a, b), (c, d)) is F(x, a, b) F(x, c, d), and LIST() puts commas between them. */
#ifndef API_EACH_H
#define API_EACH_H

/* clang-format off */
#define EACH(F, x, ...) APPLY(F, NO_JOINT, x, __VA_ARGS__)
#define LIST(F, x, ...) APPLY(F, COMMA, x, __VA_ARGS__)
#define NO_JOINT()
#define COMMA() ,
#define UNPACK(...) __VA_ARGS__
#define EXPAND(F, ...) F(__VA_ARGS__)
#define THIRTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, thirteenth, ...) thirteenth
#define APPLY(F, J, x, ...)                                                                     \
    THIRTEENTH(__VA_ARGS__, APPLY12, APPLY11, APPLY10, APPLY9, APPLY8, APPLY7, APPLY6, APPLY5,  \
               APPLY4, APPLY3, APPLY2, APPLY1, 0)(F, J, x, __VA_ARGS__)
#define APPLY1(F, J, x, tuple) EXPAND(F, x, UNPACK tuple)
#define APPLY2(F, J, x, tuple, ...) APPLY1(F, J, x, tuple) J() APPLY1(F, J, x, __VA_ARGS__)
#define APPLY3(F, J, x, tuple, ...) APPLY1(F, J, x, tuple) J() APPLY2(F, J, x, __VA_ARGS__)
#define APPLY4(F, J, x, tuple, ...) APPLY1(F, J, x, tuple) J() APPLY3(F, J, x, __VA_ARGS__)
#define APPLY5(F, J, x, tuple, ...) APPLY1(F, J, x, tuple) J() APPLY4(F, J, x, __VA_ARGS__)
#define APPLY6(F, J, x, tuple, ...) APPLY1(F, J, x, tuple) J() APPLY5(F, J, x, __VA_ARGS__)
#define APPLY7(F, J, x, tuple, ...) APPLY1(F, J, x, tuple) J() APPLY6(F, J, x, __VA_ARGS__)
#define APPLY8(F, J, x, tuple, ...) APPLY1(F, J, x, tuple) J() APPLY7(F, J, x, __VA_ARGS__)
#define APPLY9(F, J, x, tuple, ...) APPLY1(F, J, x, tuple) J() APPLY8(F, J, x, __VA_ARGS__)
#define APPLY10(F, J, x, tuple, ...) APPLY1(F, J, x, tuple) J() APPLY9(F, J, x, __VA_ARGS__)
#define APPLY11(F, J, x, tuple, ...) APPLY1(F, J, x, tuple) J() APPLY10(F, J, x, __VA_ARGS__)
#define APPLY12(F, J, x, tuple, ...) APPLY1(F, J, x, tuple) J() APPLY11(F, J, x, __VA_ARGS__)
/* clang-format on */

#endif
