/* A translucent pop-up that comes and goes.  */
#ifndef TRACES_NOTIFICATION_H
#define TRACES_NOTIFICATION_H

#include "traces/presenter.h"

typedef struct Notification {
    Machine *machine;
    Presenter presenter;
    Timer timer;
} Notification;

void notification_start(Notification *notification, Machine *machine);

/* Also for one that is all zeros. */
void notification_stop(Notification *notification);

#endif
