// The standard library is known by its contract.
#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>
#include <vector>

struct Stored { char a; long l; char b; }; // proven
struct Built { Built(int n) : a(1), l(n), b(3) {} char a; long l; char b; }; // proven

int main() {
  std::vector<Stored> v{{1, 9, 2}, {3, 8, 4}};
  std::ranges::sort(v, {}, &Stored::l);
  std::map<int, Stored> m{{1, v[0]}};
  auto [a, l, b] = *std::make_shared<Stored>(m[1]);
  std::printf("%d %ld %d %ld\n", a, l, b, std::make_unique<Built>(5)->l);
}
