#include "board/injection_plan.h"

#include <string.h>
#include <strings.h>

#include "sim/util/text.h"

enum {
    LATEST_S = 86400
};

static const char *const names[INJECTION_KIND_COUNT] = {

#define X(id, name) name,
    INJECTION_KINDS(X)
#undef X
};

static bool parse(const char *text, Injection *injection, Error *error)
{
    const size_t length = strcspn(text, "@");
    double time_s = 1;
    if (text[length] &&
        !(text_to_number(text + length + 1, &time_s) && time_s >= 0 && time_s <= LATEST_S)) {
        return FAIL(error, "after the @, give the time in seconds, from 0 to %d", LATEST_S);
    }
    for (InjectionKind kind = 0; kind < INJECTION_KIND_COUNT; kind++) {
        if (strlen(names[kind]) == length && strncasecmp(text, names[kind], length) == 0) {
            *injection = (Injection){kind, to_ps(time_s, PS_PER_S)};
            return true;
        }
    }
    return FAIL(error,
                "give hang, wedge, corrupt, lost-interrupt, allocation or stall, as in hang@1.5");
}

const char *injection_name(InjectionKind kind)
{
    return names[kind];
}

bool injection_plan_add(InjectionPlan *plan, const char *text, Error *error)
{
    Injection injection = {0};
    return parse(text, &injection, error) && injection_plan_insert(plan, injection, error);
}

bool injection_plan_insert(InjectionPlan *plan, Injection injection, Error *error)
{
    if (plan->count == MAX_INJECTIONS) {
        return FAIL(error, "a run takes at most %d injections", MAX_INJECTIONS);
    }
    size_t place = plan->count++;
    for (; place > 0 && plan->injections[place - 1].time_ps > injection.time_ps; place--) {
        plan->injections[place] = plan->injections[place - 1];
    }
    plan->injections[place] = injection;
    return true;
}
