# shellcheck shell=bash
# typeid, dynamic_cast and std::any know a type that the other side made.
cat >shapes.h <<'END'
#include "twin.h"
#include <any>
#include <typeinfo>
struct Shape { virtual ~Shape() {} };
struct Named { virtual ~Named() {} };
struct Circle : Shape, Named {};
struct Square : Shape {};
END
cat >other.cc <<'END'
#include "shapes.h"
EXPORT Shape *make() { return new Circle; }
EXPORT const std::type_info *type_of_int() { return &typeid(int); }
EXPORT std::exception *make_error() { return new std::bad_cast; }
EXPORT void fill(std::any *any) { *any = Square(); }
END
cat >one.cc <<'END'
#include "shapes.h"
CHECKS {
  Shape *shape = call<Shape *>("make");
  say("name: %s", typeid(*shape).name());
  holds("built-in type", *call<const std::type_info *>("type_of_int") == typeid(int));
  holds("standard class", dynamic_cast<std::bad_cast *>(call<std::exception *>("make_error")));
  holds("typeid", typeid(*shape) == typeid(Circle));
  holds("hash", typeid(*shape).hash_code() == typeid(Circle).hash_code());
  holds("cast down", dynamic_cast<Circle *>(shape));
  holds("cast across", dynamic_cast<Named *>(shape));
  holds("wrong cast", throws(std::bad_cast, (void)dynamic_cast<Square &>(*shape)));
  std::any any;
  call("fill", &any);
  holds("any", std::any_cast<Square>(&any));
}
END
across
