// flags: -std=c++17
#include <cstdio>

struct Column { int width; const char *title; int span = 4; }; // proven; width span title
Column name = {10, "name"};

struct Derived { int width; const char *title; int half = width / 2; }; // refused: cannot-designate
Derived other = {10, "other"};

int main() { std::printf("%d %s %d\n", name.span, name.title, other.half); }
