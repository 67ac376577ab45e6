#include <Zydis/Zydis.h>

int main(void) {
  const ZyanU8 code[] = {0xc3};
  ZydisDisassembledInstruction found;
  return ZYAN_FAILED(ZydisDisassembleIntel(ZYDIS_MACHINE_MODE_LONG_64, 0, code, sizeof code, &found)) ||
         found.info.mnemonic != ZYDIS_MNEMONIC_RET;
}
