// Only a build with both macros uses the list for this record.
struct chosen { char a; long l; char b; }; // refused: shared-initializer
struct other { int x, y, z; };
#ifdef A
typedef struct chosen item;
#else
typedef struct other item;
#endif

#ifdef B
item first = {1, 2, 3};
#endif
