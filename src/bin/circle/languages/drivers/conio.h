// Stands in for a header that only compilers for Windows have. Nothing here waits for a key.
#pragma once

#ifdef _WIN32
#include_next <conio.h>
#endif

#define clrscr() ((void)0)
#define getch() ((void)0, 10)
#define _getch getch
#define getche getch
