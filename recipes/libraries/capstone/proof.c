#include <capstone/capstone.h>
#include <string.h>

int main(void) {
  const uint8_t code[] = {0x1e, 0xff, 0x2f, 0xe1};
  csh decoder;
  cs_insn* found;
  return cs_open(CS_ARCH_ARM, CS_MODE_ARM, &decoder) != CS_ERR_OK ||
         cs_disasm(decoder, code, sizeof code, 0, 1, &found) != 1 || strcmp(found->mnemonic, "bx") != 0;
}
