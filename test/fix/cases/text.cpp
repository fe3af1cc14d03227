// Definitions whose text cannot be rearranged.
#define MAKE struct InMacro { char a; long l; char b; };
MAKE // refused: in-macro

struct Crossed { // refused: if-in-declaration
  char a;
  long l,
#if 1
      *p,
#endif
      m : 3;
  long n;
  char b;
};

class Labelled { // refused: label-in-if
  char a;
#if 1
  long l;
private:
  long m;
#endif
  char b;
};
