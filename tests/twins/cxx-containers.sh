# shellcheck shell=bash
# Strings, containers and smart pointers are changed and freed on the other side, in both of libstdc++'s ABIs.
cat >bag.h <<'END'
#include "twin.h"
#include <map>
#include <memory>
#include <string>
struct Bag { std::string empty, text; std::map<int, int> map; std::shared_ptr<int> shared; };
END
cat >other.cc <<'END'
#include "bag.h"
EXPORT Bag *make() { return new Bag{"", std::string(40, 'x'), {{1, 2}}, std::make_shared<int>(5)}; }
EXPORT void grow(Bag *bag) { bag->empty += "grown", bag->map[3] = 4; }
EXPORT void destroy(Bag *bag) { delete bag; }
EXPORT size_t hash(const std::string *text) { return std::hash<std::string>()(*text); }
END
cat >one.cc <<'END'
#include "bag.h"
CHECKS {
  Bag *bag = call<Bag *>("make");
  std::weak_ptr<int> weak = bag->shared;
  say("made there: %zu %d %d", bag->text.size(), bag->map[1], *bag->shared);
  holds("same hash", call<size_t>("hash", &bag->text) == std::hash<std::string>()(bag->text));
  delete bag;
  holds("freed here", weak.expired());
  bag = new Bag;
  call("grow", bag);
  say("changed there: %s %d", bag->empty.c_str(), bag->map[3]);
  call("destroy", bag);
  call("destroy", new Bag);
}
END
# In the old ABI, a string knows that it is empty by the address of one object in the runtime.
in_abi() { mkdir "$1" && cp ./*.h ./*.cc "$1" && cd "$1" && WAYS='local c-local' across -D_GLIBCXX_USE_CXX11_ABI="$1"; }
part new in_abi 1
part old in_abi 0
