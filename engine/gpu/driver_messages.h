// Hands what the driver says through KHR_debug to the observer, with the debug groups that were
// open.
#pragma once

#include "diorama.h"

typedef struct DriverMessages DriverMessages;

// NULL if the observer wants no messages, or after telling it that the driver has none to give.
DriverMessages *driver_messages_create(const DioramaObserver *observer);
void driver_messages_destroy(DriverMessages *messages);
