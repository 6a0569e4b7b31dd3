/* Arithmetic, against the C compiler's and against values worked out by hand. */
#include <string.h>

#include "tests/support/harness.h"
#include "traces/language/formula.h"

/* With x = 7. */
static Scope running_scope(void)
{
    Scope scope = {.context = "any"};
    Symbol *x = symbols_add(&scope.variables, &(Name){"x"});
    REQUIRE(x);
    x->number = 7;
    return scope;
}

static double value_of(const char *text)
{
    Scope scope = running_scope();
    double value = 0;
    Error error = {""};
    CHECK(formula_value(text, &scope, &value, &error));
    CHECK_TEXT(error.text, "");
    scope_free(&scope);
    return value;
}

static void check_refused(const char *text, const char *part)
{
    Scope scope = running_scope();
    double value = 0;
    Error error = {""};
    CHECK(!formula_value(text, &scope, &value, &error));
    CHECK_CONTAINS(error.text, part);
    scope_free(&scope);
}

#define CHECK_AS_IN_C(formula) CHECK_NEAR(value_of(#formula), formula, 0)

static void operators_bind_as_in_c(void)
{
    CHECK_AS_IN_C(1 + 2 * 3 - 4);
    CHECK_AS_IN_C(10 - 3 - 2);
    CHECK_AS_IN_C(48.0 / 4 / 8 * 3);
    CHECK_AS_IN_C(-(1 + 2) * -3 + +1);
    CHECK_AS_IN_C(1 + 17 % 5 * 2);
    CHECK_AS_IN_C(1 + 3 <= 4);
    CHECK_AS_IN_C(!0 + 1);
    CHECK_AS_IN_C(0x1F + .5 + 1e3 * 2.5E-1);
    CHECK_EQUAL(value_of("1 || 1 && 0"), 1);
    CHECK_EQUAL(value_of("0 == 1 < 0"), 1);
    CHECK_EQUAL(value_of("x != 7 && 1 / (x - 7) > 2"), 0);
    CHECK_EQUAL(value_of("x > 0 || (sqrt(-x) > 2)"), 1);
    CHECK_EQUAL(value_of("(2 > 2) + 2 * (2 >= 2) + 4 * (1 != 2) + 8 * (2 < 2) + 16 * (3 && 5)"),
                22);
}

static void a_remainder_takes_the_sign_of_the_divisor(void)
{
    CHECK_EQUAL(value_of("-1 % 5"), 4);
    CHECK_EQUAL(value_of("1 % -5"), -4);
    CHECK_NEAR(value_of("5.5 % 2"), 1.5, 0);
}

static void functions_and_variables_have_their_values(void)
{
    CHECK_EQUAL(value_of("floor(-1.5)"), -2);
    CHECK_EQUAL(value_of("ceil(1.2) + 10 * round(2.5)"), 32);
    CHECK_EQUAL(value_of("SQRT(abs(-X * x))"), 7);
    CHECK_EQUAL(value_of("max(min(x, 1 + 2), -x)"), 3);
    CHECK_NEAR(value_of("sin(3.14159265 / 6) + cos(0)"), 1.5, 1e-8);
    CHECK_EQUAL(value_of("rgb(300, 16.9, -4)"), 0xffff1000);
}

static void a_mistake_is_named(void)
{
    char deep[100] = "";
    memset(deep, '(', sizeof deep - 1);
    check_refused(deep, "too deep");
    check_refused("1 / (x - 7)", "no finite value");
    check_refused("sqrt(-x)", "no finite value");
    check_refused("x < 0 && 1 || sqrt(-x)", "no finite value");
    check_refused("1e200 * 1e200", "no finite value");
    check_refused("1 +", "a number is missing");
    check_refused("(1", "expected an operator or )");
    check_refused("1)", "unexpected \")\"");
    check_refused("1.2.3", "not a number");
    check_refused("min(1)", "min() takes 2 values");
    check_refused("abs(1, 2)", "abs() takes 1 value");
    check_refused("flor(1)", "did you mean floor()?");
    check_refused("log(1)", "there are floor, ceil");
    check_refused("xx", "did you mean x?");
}

static void a_check_does_not_judge_what_it_cannot_know(void)
{
    Scope scope = running_scope();
    double value = 0;
    Error error;
    scope.context = NULL;
    CHECK(formula_value("1 / (x - 1)", &scope, &value, &error) && scope.varies);
    CHECK(!formula_value("1 / 0", &scope, &value, &error));
    scope_free(&scope);
}

static void text_has_its_formulas_filled_in(void)
{
    Scope scope = running_scope();
    Error error;
    const char *text = formula_fill_in("{{{x}} {x / 3} {-0.0001}", &scope, &error);
    REQUIRE(text);
    CHECK_TEXT(text, "{7} 2.333 0");
    CHECK(!formula_fill_in("{x", &scope, &error));
    scope_free(&scope);
}

static void many_variables_keep_their_values(void)
{
    Symbols symbols = {0};
    for (int i = 0; i < 2000; i++) {
        Name name = {""};
        text_append(name.text, sizeof name.text, "v%d", i % 1000);
        Symbol *symbol = symbols_add(&symbols, &name);
        REQUIRE(symbol);
        CHECK_EQUAL(symbol->number, i < 1000 ? 0 : i - 1000);
        symbol->number = i;
    }
    CHECK_EQUAL(symbols.count, 1000);
    symbols_free(&symbols);
}

int main(void)
{
    static const TestCase cases[] = {
        TEST(operators_bind_as_in_c),
        TEST(a_remainder_takes_the_sign_of_the_divisor),
        TEST(functions_and_variables_have_their_values),
        TEST(a_mistake_is_named),
        TEST(a_check_does_not_judge_what_it_cannot_know),
        TEST(text_has_its_formulas_filled_in),
        TEST(many_variables_keep_their_values),
    };
    return RUN_TESTS(cases);
}
