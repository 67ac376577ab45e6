#include <Zycore/Zycore.h>

int main(void) { return ZycoreGetVersion() != ZYCORE_VERSION; }
