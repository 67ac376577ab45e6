#pragma once

#include "packages/resolving.hpp"

struct s_Pool;
struct s_Repo;

namespace rootsmith::packages {

struct Candidate {
  lock::Package package;
  bool essential = false;
  // Among providers of one name, the lowest is taken: Debian's priority.
  int rank = 0;
};

// The deb or rpm packages that one section may choose from, in a libsolv pool.
class Universe {
 public:
  Universe(const Universe&) = delete;
  virtual ~Universe() = default;

  // The set's packages and files with what they need, whatever the order of the indexes.
  std::vector<lock::Package> solve(const spec::PackageSet& set, const Pins& pins, Context& context);

 protected:
  Universe(lock::Format format, std::string_view architecture);

  // Adds a package that no index lists, from its own file. Returns its id in the pool.
  virtual int add_file(const Download& download, const fs::path& file) = 0;
  // Called once all packages are in.
  virtual void finish_loading() {}

  std::unique_ptr<s_Pool, void (*)(s_Pool*)> pool_;
  s_Repo* repo_;
  // By id in the pool.
  std::map<int, Candidate> candidates_;

 private:
  int find_or_add(const Download& download, bool may_add, Context& context);

  lock::Format format_;
};

}  // namespace rootsmith::packages
