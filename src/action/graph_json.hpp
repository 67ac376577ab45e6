#pragma once

#include "action/graph.hpp"

// A graph as `plan --graph` prints it, and as a manifest records it.
namespace rootsmith::action {

// "actions" has every step, inputs first, and names its inputs. "texts" has the commands' files by digest.
Json to_json(const Graph& graph);
// Throws Error or Json::exception for what to_json did not write.
Graph graph_from_json(const Json& json);

// {"text": ...}, or {"base64": ...} for bytes that are not UTF-8; and back.
Json bytes_to_json(const std::string& bytes);
std::string bytes_from_json(const Json& json);

}  // namespace rootsmith::action
