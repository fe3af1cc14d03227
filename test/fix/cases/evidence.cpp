#include <algorithm>
#include <bit>
#include <compare>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

struct Cast { char a; long l; char b; }; // refused: bit-cast
struct Words { long x[3]; };
Words f1(Cast s) { return std::bit_cast<Words>(s); }

struct Viewed { char a; long l; char b; }; // refused: bit-cast
auto f2(std::span<Viewed> s) { return std::as_bytes(s)[8]; }

struct Erased { char a; long l; char b; }; // unproven: passed-untyped
void f3(std::vector<void *> &v, Erased *s) { v.emplace_back(s); }

struct Ordered { char a; long l; char b; auto operator<=>(const Ordered &) const = default; }; // refused: defaulted-ordering

struct Argument { char a; long l; char b; }; // refused: template-argument
template <Argument s> long get() { return s.l; }
long got = get<Argument{1, 2, 3}>();

struct Forwarded { char a; long l; char b; }; // refused: initializer-not-editable
auto made = std::make_unique<Forwarded>(1, 2, 3);

struct Bound { char a; long l; char b; }; // refused: shared-initializer
template <class T> long second(T t) { auto [x, y, z] = t; return y; }
long f4(Bound b) { return second(b) + second(std::tuple(1, 2, 3)); }

struct Constructed { char a; long l; char b; }; // refused: shared-initializer
struct Other { Other(int, int, int) {} };
template <class T> T make() { return T{1, 2, 3}; }
void f5() { make<Constructed>(), make<Other>(); }

struct Reads { char a; long l; char b; }; // proven; l a b
Reads self = {1, 2, (char)self.l};

// The first initializer throws before the second can read.
struct Checked { // proven; first kind last
  Checked(const std::vector<int> &v) : kind(1), first(v.at(0)), last(v[0]) {}
  char kind;
  long first;
  int last;
};

// A derived class may put a field in the tail padding that memset clears.
struct Counters { Counters() { __builtin_memset(this, 0, sizeof *this); } long hits; int misses; };
struct Cache : Counters { long bytes; int limit; }; // unproven: starts-with

struct Range { char a; long first, last; char b; }; // unproven: field-escapes
void f6(Range &r) { std::fill(&r.first, &r.last, 0); }

struct Name { bool operator==(const Name &) const; long id; };
struct Compared { char a; Name name; char b; bool operator==(const Compared &) const = default; }; // unproven: unknown-construct

int quota();
struct Pool { Pool(long n) : id(0), size(n), share(quota()) {} int id; long size; int share; }; // unproven: read-while-built
Pool pool(80);

// Assigning `child` frees the source, so it stays after the other fields.
struct Tree { int op; long double value; std::unique_ptr<Tree> child; }; // proven; value op child
void hoist(Tree &t) { t = std::move(*t.child); }
