// Runs the constructors and destructors of the object ID. A program and the shared runtime each have this
// code, and the loader leads both to the first copy of what it exports.
#define PASTE(name, id) rs_##name##_##id
#define NAMED(name, id) PASTE(name, id)
#define OWN(name) NAMED(name, ID)

typedef void (*const Function)(void);
__attribute__((visibility("hidden"))) extern Function OWN(constructors)[], OWN(destructors)[], OWN(end)[];

int OWN(users);

void OWN(go)(void) {
  static int has_started;
  if (has_started) return;
  has_started = 1;
  for (Function* each = OWN(constructors); each != OWN(destructors); ++each) (*each)();
}

void OWN(stop)(void) {
  for (Function* each = OWN(end); each != OWN(destructors);) (*--each)();
}

__attribute__((constructor(PRIORITY))) static void enter(void) {
  ++OWN(users);
  OWN(go)();
}

__attribute__((destructor(PRIORITY))) static void leave(void) {
  if (--OWN(users) == 0) OWN(stop)();
}
