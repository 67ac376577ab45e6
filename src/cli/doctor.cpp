#include "build/doctor.hpp"

#include <fmt/format.h>

#include "cli/open_store.hpp"

namespace rootsmith::cli {

void define_doctor(Command& command) {
  auto& json = command.arguments<bool>();
  command.flag("--json", json, "Print JSON");
  command.run = [&json](const Globals& globals) {
    bool can_build = true;
    std::vector<Strings> rows;
    Json checks;
    for (const auto& [name, required, ok, detail, remedy] : build::check_machine(store_location(globals))) {
      can_build &= ok || !required;
      rows.push_back({ok ? "ok" : required ? "FAILED" : "limited", name, detail});
      if (!remedy.empty()) rows.push_back({"", "", remedy});
      checks.push_back(
          {{"name", name}, {"required", required}, {"ok", ok}, {"detail", detail}, {"remedy", remedy}});
    }
    fmt::print("{}", json ? pretty({{"version", 1}, {"can_build", can_build}, {"checks", checks}})
                          : format_table(rows));
    return can_build ? 0 : 1;
  };
}

}  // namespace rootsmith::cli
