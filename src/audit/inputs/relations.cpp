#include "audit/inputs/relations.hpp"

#include <fmt/format.h>

#include "audit/packages/packages.hpp"
#include "packages/libsolv.hpp"

namespace rootsmith::audit {
namespace {

// "1:1.2.11.dfsg-2" gives "1.2.11".
std::string upstream_version(std::string_view version) {
  version.remove_prefix(version.find(':') + 1);
  return join(split(version.substr(0, version.find_first_not_of("0123456789.")), '.'), ".");
}

// What follows that: "dfsg-2".
std::string_view suffix_of(std::string_view version) {
  version.remove_prefix(version.find(':') + 1);
  return version.substr(std::min(version.size(), version.find_first_not_of("0123456789.")));
}

std::string epoch_of(std::string_view version) {
  const auto colon = version.find(':');
  return colon == version.npos ? "0" : std::string(version.substr(0, colon));
}

// `takes_equal` says whether a package of exactly that version, with any revision, is within the bound.
Package::Ceiling ceiling_at(std::string_view version, bool takes_equal) {
  const auto suffix = suffix_of(version);
  // A '~' sorts before the release, and any other suffix after it.
  return {epoch_of(version), upstream_version(version), suffix.empty() ? takes_equal : suffix[0] != '~'};
}

// The system's revision is not known, as each update changes it.
std::optional<bool> takes_release(const Relation& relation, const std::string& upstream) {
  const bool is_rpm = relation.kind == Package::Kind::rpm;
  const auto pool = packages::make_pool(is_rpm ? DISTTYPE_RPM : DISTTYPE_DEB);
  const auto dash = relation.version.rfind('-');
  const auto order =
      pool_evrcmp_str(pool.get(), upstream.c_str(), relation.version.substr(0, dash).c_str(), EVRCMP_COMPARE);
  if (order != 0) return order < 0 ? relation.takes_less : relation.takes_greater;
  if (dash != std::string::npos) return std::nullopt;
  return is_rpm ? relation.takes_equal : relation.takes_greater;
}

// A name for another machine, such as libc6:i386 or glibc(x86-32), need not be installed.
bool is_always_installed(const Relation& relation, const Package& package) {
  const auto has = [](const Strings& all, const std::string& one) {
    return std::ranges::count(all, one) > 0;
  };
  const auto& [name, machine] = std::tie(relation.name, relation.machine);
  const auto bracket = std::min(name.size(), name.find('('));
  const auto& always =
      package_knowledge()["always_installed"][package.kind == Package::Kind::deb ? "deb" : "rpm"];
  return has(always.texts(), name.substr(0, bracket)) &&
         (has({"", "any", "native"}, machine) || has(package.platforms, machine)) &&
         (bracket == name.size() || has(package.provides, package.name + name.substr(bracket)));
}

// A rich dependency becomes choices that must all hold. "((a and b) or c)" gives "a | c" and "b | c".
// "(a if b else c)" gives "a | no b", "c | b" and "a | c".
class RichDependency {
 public:
  using Choices = std::vector<Package::Choice>;

  explicit RichDependency(const Package& package) : package_(package) {}

  // One that is too long or too tangled stays a name that nothing is known of.
  Choices read(const std::string& text, bool is_met) {
    constexpr std::size_t longest = 4096;
    const auto id = text.size() <= longest ? pool_parserpmrichdep(pool_.get(), text.c_str()) : 0;
    auto all = id != 0 ? choices(id, is_met) : Choices();
    if (id == 0 || work_ > most_work) all = {{{text}}};
    return all;
  }

 private:
  // The work doubles with each level of nesting, and no real package comes near this.
  static constexpr std::size_t most_work = 100'000;

  static Choices both(Choices left, const Choices& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
  }

  Choices either(const Choices& left, const Choices& right) {
    Choices product;
    for (std::size_t i = 0; i < left.size() * right.size() && work_ <= most_work; ++i) {
      const auto& rest = right[i % right.size()];
      std::ranges::copy(rest, std::back_inserter(product.emplace_back(left[i / right.size()])));
      work_ += product.back().size();
    }
    return product;
  }

  const Reldep* operation(Id id) const { return ISRELDEP(id) ? GETRELDEP(pool_.get(), id) : nullptr; }

  Choices leaf(Id id, bool is_met) const {
    Relation relation{Package::Kind::rpm, pool_id2str(pool_.get(), id)};
    if (const auto* condition = operation(id)) {
      relation.version = pool_id2str(pool_.get(), condition->evr);
      relation.takes_less = (condition->flags & REL_LT) != 0;
      relation.takes_equal = (condition->flags & REL_EQ) != 0;
      relation.takes_greater = (condition->flags & REL_GT) != 0;
    }
    return {relation.choice(package_, is_met)};
  }

  // `when_met` is the value of the test that picks the first operand: true for "if", false for "unless".
  // With no "else", it is also the answer where the test has the other value.
  Choices conditional(const Reldep& whole, bool when_met, bool is_met) {
    const auto* branches = operation(whole.evr);
    const bool has_else = branches != nullptr && branches->flags == REL_ELSE;
    const auto test = has_else ? branches->name : whole.evr;
    const auto then = choices(whole.name, is_met), first = either(then, choices(test, !when_met));
    if (!has_else) return when_met == is_met ? first : both(then, choices(test, when_met));
    const auto other = choices(branches->evr, is_met);
    return both(both(first, either(other, choices(test, when_met))), either(then, other));
  }

  Choices choices(Id id, bool is_met) {
    if (++work_ > most_work) return {};
    const auto* whole = operation(id);
    switch (whole != nullptr ? whole->flags : 0) {
      case REL_AND:
      case REL_WITH:
      case REL_OR: {
        const auto left = choices(whole->name, is_met), right = choices(whole->evr, is_met);
        return (whole->flags == REL_OR) == is_met ? either(left, right) : both(left, right);
      }
      case REL_COND:
      case REL_UNLESS:
        return conditional(*whole, whole->flags == REL_COND, is_met);
      case REL_WITHOUT:
        return is_met ? both(choices(whole->name, true), choices(whole->evr, false)) : Choices();
      default:
        return leaf(id, is_met);
    }
  }

  const Package& package_;
  packages::PoolHandle pool_ = packages::make_pool(DISTTYPE_RPM);
  std::size_t work_ = 0;
};

}  // namespace

std::string Relation::text() const {
  const auto whole = machine.empty() ? name : name + ":" + machine;
  if (version.empty()) return whole;
  const bool is_deb = kind == Package::Kind::deb;
  const std::string side = takes_less ? "<" : takes_greater ? ">" : "";
  const auto sign = side + (takes_equal ? "=" : is_deb ? side : "");
  return is_deb ? fmt::format("{} ({} {})", whole, sign, version)
                : fmt::format("{} {} {}", whole, sign, version);
}

Package::Dependency Relation::dependency() const {
  Package::Dependency result{name};
  if (version.empty()) return result;
  result.said = text();
  result.takes = std::bind_front(takes_release, *this);
  // For dpkg, 2.36-9 is above 2.36, and a distribution's packages all have such a revision. For rpm it is
  // equal.
  const bool is_rpm = kind == Package::Kind::rpm;
  if (!takes_less) result.floor = upstream_version(version);
  result.floor_epoch = epoch_of(version);
  result.is_floor_excluded = is_rpm && takes_greater && !takes_equal && suffix_of(version).empty();
  if (!takes_greater && (takes_less || takes_equal))
    result.ceiling = ceiling_at(version, is_rpm && takes_equal);
  return result;
}

Package::Choice Relation::choice(const Package& package, bool is_met) const {
  if (is_met) return {dependency()};
  if (!is_always_installed(*this, package)) return {{"no " + name}};
  if (version.empty()) return {{.name = name, .ceiling = ceiling_at("0", false), .said = "no " + name}};
  Package::Choice others;
  if (!takes_less) others.push_back(Relation{kind, name, version, true, !takes_equal, false}.dependency());
  if (!takes_greater) others.push_back(Relation{kind, name, version, false, !takes_equal, true}.dependency());
  return others;
}

Relation deb_relation(std::string_view text) {
  Relation relation{.name = std::string(text.substr(0, text.find_first_of(" \t\n(:")))};
  if (const auto rest = text.substr(relation.name.size()); rest.starts_with(':'))
    relation.machine = rest.substr(1, rest.find_first_of(" \t\n(") - 1);
  const auto open = text.find('(');
  const auto condition = open == text.npos ? "" : trim(text.substr(open + 1));
  const auto start = condition.find_first_not_of("<=> ");
  if (start == text.npos) return relation;
  const auto sign = trim(condition.substr(0, start));
  relation.version = trim(condition.substr(start, condition.find(')') - start));
  relation.takes_less = sign.starts_with('<');
  relation.takes_greater = sign.starts_with('>');
  relation.takes_equal = sign != "<<" && sign != ">>";
  return relation;
}

std::vector<Package::Choice> rpm_choices(const Package& package, const Relation& relation, bool is_met) {
  if (relation.name.starts_with('(')) return RichDependency(package).read(relation.name, is_met);
  return {relation.choice(package, is_met)};
}

}  // namespace rootsmith::audit
