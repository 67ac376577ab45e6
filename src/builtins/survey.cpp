#include <algorithm>

#include "builtins/functions.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {

tree::Tree survey(Context& context) {
  const auto files = context.take("files");
  auto answers = Json::object();
  for (const auto& question : context.parameters.items()) {
    const tree::Patterns wanted(context.words(question.key()));
    answers[question.key()] =
        std::ranges::any_of(files.entries(), [&](const auto& item) { return wanted.match(item.first); });
  }
  return context.only_file("survey.json", answers.dump());
}

}  // namespace rootsmith::builtins
