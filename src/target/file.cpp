#include "target/file.hpp"

#include <algorithm>

#include "recipe/shapes.hpp"
#include "recipe/spellings.hpp"
#include "recipe/vocabulary.hpp"
#include "yaml/validate.hpp"

namespace rootsmith::target {
namespace {

using namespace recipe::shapes;
using recipe::spellings::first_compiler;
using recipe::spellings::prebuilt_compilers;

yaml::Shape file_shape(const std::vector<LibcFile>& libcs) {
  const auto word = numeric(text("^[A-Za-z0-9_.+-]+$", "one word"));
  const auto model = text("^[A-Za-z0-9][A-Za-z0-9_.,=+-]*$", "a model as QEMU's -cpu takes it");
  const auto names = record({
      field("debian", word, "Debian's name for the port"),
      required("multiarch", word, "Debian's folder for its libraries"),
      field("rpm", word, "RPM's name for it"),
      field("conda", word, "conda's platform"),
      required("oci", word, "The architecture in an image's platform"),
      field("oci_variant", word, "The variant in an image's platform"),
      field("aliases", list_of(word), "Other names that people use"),
  });
  const auto elf = record({
      required("machine", number(), "e_machine in the ELF header"),
      required("bits", one_of({"32", "64"}), "The ELF class"),
      required("endian", one_of({"little", "big"}), "The byte order"),
      required("loader", text("^/[^/]+/.+$", "an absolute path"), "glibc's dynamic loader"),
      required("page_size", number(), "The largest page size that distributions' kernels use"),
  });
  const auto cpu = record({
      required("levels", list_of(word), "What target.cpu takes, oldest first"),
      field("of_names", word, "The level that a target's name stands for, if not the oldest"),
      field("features", list_of(word), "What may follow a level, after a '+'"),
      field("fpus", list_of(word), "What target.fpu takes, the default first"),
  });
  const auto qemu = record({
      required("name", word, "As in qemu-NAME"),
      field("recipe", text(), "The recipe of a QEMU that runs it, if 'emulator' does not"),
      field("models", map_of(model), "By 'CPU' or 'CPU FPU', a model with all that this allows"),
      required("newest", model, "The model for any other CPU"),
      field("image", model, "The model for an image whose spec has no target"),
  });
  const auto glibc = record({
      required("first", word, "The first glibc of the port"),
      field("ifunc", word, "The first with ifunc"),
      field("oldest_derived", word, "The oldest that can be derived from a newer one"),
      field("sysroots", map_of(word), "By version, the file of specs/sysroots that has it"),
      field("derive_from", list_of(word), "Those of them that older ones are derived from"),
      field("oldest", word, "The oldest that a target's name may ask for; the first by default"),
      field(first_compiler.key, word, first_compiler.help),
  });
  auto shape = record({
      required("schema", format_version(), "The version of this format: 1"),
      required("triple", text("^[a-z0-9_]+-[a-z0-9_]+-linux-[a-z0-9_]+$", "MACHINE-VENDOR-linux-SYSTEM"),
               "GNU's triple"),
      required("names", names, "What each ecosystem calls it"),
      required("elf", elf, "What its binaries look like"),
      required("cpu", cpu, "Its CPU levels"),
      required("qemu", qemu, "How QEMU runs it"),
      required(libcs[0].libc.name, glibc, "What the usual libc offers on it"),
      field(prebuilt_compilers.key, list_of(word), prebuilt_compilers.help),
      field("variables", variables(), "For recipes"),
  });
  for (const auto& other : libcs) {
    if (!other.libc.is_usual)
      shape.children.push_back(field(other.libc.name, port_shape(), "Its port of that libc"));
  }
  return shape;
}

void add_variables(const yaml::Value& section, Architecture& architecture) {
  for (const auto& variable : section["variables"].items) {
    recipe::check_type(variable);
    architecture.variables.emplace_back(variable.key, variable.texts());
  }
}

Architecture with_libc(Architecture port, const LibcFile& file, const yaml::Value& section) {
  for (auto* name : {&port.triple, &port.multiarch})
    *name = replace_all(*name, "-" + port.libc.system, "-" + file.libc.system);
  port.libc = file.libc;
  port.loader = section["loader"].text;
  port.sysroots.clear();
  add_variables(file.root, port);
  add_variables(section, port);
  return port;
}

}  // namespace

std::vector<Architecture> read_architectures(const fs::path& file, const std::vector<LibcFile>& libcs) {
  const auto shape = file_shape(libcs);
  auto root = yaml::read_yaml(file);
  validate(root, shape);
  check_complete(root, shape);
  const auto& names = root["names"];
  const auto& elf = root["elf"];
  const auto& cpu = root["cpu"];
  const auto& usual = root[libcs[0].libc.name];
  if (cpu["levels"].items.empty())
    throw cpu["levels"].where.error("cpu.levels is empty", "List the oldest CPU.");
  Architecture architecture{.name = file.stem(),
                            .aliases = names["aliases"].texts(),
                            .triple = root["triple"].text,
                            .libc = libcs[0].libc,
                            .debian = names["debian"].text,
                            .multiarch = names["multiarch"].text,
                            .rpm = names["rpm"].text,
                            .conda = names["conda"].text,
                            .oci_architecture = names["oci"].text,
                            .oci_variant = names["oci_variant"].text,
                            .elf_machine = static_cast<std::uint16_t>(std::stoul(elf["machine"].text)),
                            .bits = std::stoi(elf["bits"].text),
                            .big_endian = elf["endian"].text == "big",
                            .loader = elf["loader"].text,
                            .page_size = std::stoul(elf["page_size"].text),
                            .cpu_levels = cpu["levels"].texts(),
                            .cpu_of_names = cpu["of_names"].text,
                            .cpu_features = cpu["features"].texts(),
                            .fpus = cpu["fpus"].texts(),
                            .baseline_fpu = cpu["fpus"].items.empty() ? "" : cpu["fpus"].items[0].text,
                            .qemu = root["qemu"]["name"].text,
                            .qemu_recipe = root["qemu"]["recipe"].text,
                            .qemu_models = root["qemu"]["models"].text_map(),
                            .newest_qemu_model = root["qemu"]["newest"].text,
                            .image_qemu_model = root["qemu"]["image"].text,
                            .first_glibc = usual["first"].text,
                            .first_glibc_with_ifunc = usual["ifunc"].text,
                            .oldest_derived_glibc = usual["oldest_derived"].text,
                            .sysroots = usual["sysroots"].text_map(),
                            .derivation_bases = usual["derive_from"].texts(),
                            .oldest_glibc = usual["oldest"].text_or(usual["first"].text)};
  add_variables(root, architecture);
  std::vector ports{architecture};
  add_variables(libcs[0].root, ports[0]);
  ports[0].variables.emplace_back(prebuilt_compilers.variable, root[prebuilt_compilers.key].texts());
  ports[0].variables.emplace_back(first_compiler.variable,
                                  recipe::word_or_none(usual[first_compiler.key].text));
  for (const auto& other : libcs) {
    const auto& port = root[other.libc.name] ? root[other.libc.name] : other.root["ports"][architecture.name];
    if (port && !other.libc.is_usual) ports.push_back(with_libc(architecture, other, port));
  }
  return ports;
}

}  // namespace rootsmith::target
