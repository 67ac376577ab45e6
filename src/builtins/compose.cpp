#include "action/parts.hpp"
#include "builtins/functions.hpp"

namespace rootsmith::builtins {

tree::Tree compose_parts(Context& context) {
  return action::compose(context.parameters.at("parts").get<std::vector<action::Part>>(), context.inputs);
}

}  // namespace rootsmith::builtins
