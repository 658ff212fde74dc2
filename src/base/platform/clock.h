// The monotonic clock.
#ifndef BASE_PLATFORM_CLOCK_H
#define BASE_PLATFORM_CLOCK_H

// Milliseconds since some fixed moment.
double clock_ms(void);

#endif
