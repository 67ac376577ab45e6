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

// `takes_equal` says whether a package of exactly that version, with any revision, is within the bound.
Package::Ceiling ceiling_at(std::string_view version, bool takes_equal) {
  const auto colon = version.find(':');
  const auto suffix = suffix_of(version);
  // A '~' sorts before the release, and any other suffix after it.
  return {colon == version.npos ? "0" : std::string(version.substr(0, colon)), upstream_version(version),
          suffix.empty() ? takes_equal : suffix[0] != '~'};
}

// A rich dependency becomes choices that must all hold. "((a and b) or c)" gives "a | c" and "b | c".
// "(a if b else c)" gives "a | no b" and "c | b".
class RichDependency {
 public:
  using Choices = std::vector<Package::Choice>;

  Choices read(const std::string& text, bool is_met) const {
    constexpr std::size_t longest = 4096;
    const auto id = text.size() <= longest ? pool_parserpmrichdep(pool_.get(), text.c_str()) : 0;
    return id != 0 ? choices(id, is_met) : Choices{{{text}}};
  }

 private:
  static Choices both(Choices left, const Choices& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
  }

  static Choices either(const Choices& left, const Choices& right) {
    // The product doubles with each level of nesting, and no real package comes near this.
    constexpr std::size_t most = 1000;
    Choices product;
    for (std::size_t i = 0; i < std::min(most, left.size() * right.size()); ++i) {
      const auto& rest = right[i % right.size()];
      std::ranges::copy(rest, std::back_inserter(product.emplace_back(left[i / right.size()])));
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
    return {relation.choice(is_met)};
  }

  // `when_met` is the value of the test that picks the first operand. With no "else", `otherwise` is the
  // answer.
  Choices conditional(const Reldep& whole, bool when_met, bool otherwise, bool is_met) const {
    const auto* branches = operation(whole.evr);
    const bool has_else = branches != nullptr && branches->flags == REL_ELSE;
    const auto test = has_else ? branches->name : whole.evr;
    const auto first = either(choices(whole.name, is_met), choices(test, !when_met));
    if (has_else) return both(first, either(choices(branches->evr, is_met), choices(test, when_met)));
    return otherwise == is_met ? first : both(first, choices(test, when_met));
  }

  Choices choices(Id id, bool is_met) const {
    const auto* whole = operation(id);
    switch (whole != nullptr ? whole->flags : 0) {
      case REL_AND:
      case REL_WITH:
      case REL_OR: {
        const auto left = choices(whole->name, is_met), right = choices(whole->evr, is_met);
        return (whole->flags == REL_OR) == is_met ? either(left, right) : both(left, right);
      }
      case REL_COND:
        return conditional(*whole, true, true, is_met);
      case REL_UNLESS:
        return conditional(*whole, false, false, is_met);
      case REL_WITHOUT:
        return is_met ? choices(whole->name, true) : Choices();
      default:
        return leaf(id, is_met);
    }
  }

  packages::PoolHandle pool_ = packages::make_pool(DISTTYPE_RPM);
};

}  // namespace

std::string Relation::text() const {
  if (version.empty()) return name;
  const bool is_deb = kind == Package::Kind::deb;
  const std::string side = takes_less ? "<" : takes_greater ? ">" : "";
  const auto sign = side + (takes_equal ? "=" : is_deb ? side : "");
  return is_deb ? fmt::format("{} ({} {})", name, sign, version)
                : fmt::format("{} {} {}", name, sign, version);
}

Package::Dependency Relation::dependency() const {
  Package::Dependency result{name};
  if (version.empty()) return result;
  result.said = text();
  // For dpkg, 2.36-9 is above 2.36, and a distribution's packages all have such a revision. For rpm it is
  // equal.
  const bool is_rpm = kind == Package::Kind::rpm;
  if (!takes_less) result.floor = upstream_version(version);
  result.is_floor_excluded = is_rpm && takes_greater && !takes_equal && suffix_of(version).empty();
  if (!takes_greater && (takes_less || takes_equal))
    result.ceiling = ceiling_at(version, is_rpm && takes_equal);
  return result;
}

Package::Choice Relation::choice(bool is_met) const {
  if (is_met) return {dependency()};
  const auto always = package_knowledge()["always_installed"].texts();
  if (std::ranges::count(always, name.substr(0, name.find('('))) == 0) return {{"no " + name}};
  if (version.empty()) return {{.name = name, .ceiling = ceiling_at("0", false), .said = "no " + name}};
  Package::Choice others;
  if (!takes_less) others.push_back(Relation{kind, name, version, true, !takes_equal, false}.dependency());
  if (!takes_greater) others.push_back(Relation{kind, name, version, false, !takes_equal, true}.dependency());
  return others;
}

Relation deb_relation(std::string_view text) {
  Relation relation{.name = std::string(text.substr(0, text.find_first_of(" \t\n(:")))};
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

std::vector<Package::Choice> rpm_choices(const Relation& relation, bool is_met) {
  if (relation.name.starts_with('(')) return RichDependency().read(relation.name, is_met);
  return {relation.choice(is_met)};
}

}  // namespace rootsmith::audit
