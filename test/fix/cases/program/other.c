void take(long *p) {}
