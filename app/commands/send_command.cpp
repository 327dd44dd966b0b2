#include <memory>
#include <random>

#include <fmt/format.h>

#include "app/commands/commands.h"
#include "app/terminal/console.h"
#include "files/json_node.h"
#include "model/error.h"
#include "wire/command_socket.h"
#include "wire/typed_command.h"

namespace vedette {
namespace {

struct SendArguments {
  std::vector<std::string> words;
  std::string endpoint{kDefaultCommandEndpoint};
  double wait_s = 5;
  bool json = false;
};

std::string fresh_id() {
  std::random_device random;
  return fmt::format("send-{:08x}{:04x}", random(), random() & 0xffffU);
}

void send(const SendArguments& arguments) {
  const std::string request = typed_command_json(arguments.words, fresh_id());
  const std::optional<std::string> answer = send_request(arguments.endpoint, request, arguments.wait_s);
  if (!answer) {
    throw InputError(
        fmt::format("No game answered on {0}; start `vedette run` with --commands {0}.", arguments.endpoint));
  }
  const JsonNode reply = JsonNode::parse(*answer, "The game's reply");
  if (!reply.at("ok").boolean())
    throw InputError(reply.at("error").text() +
                     (reply.find("would_undo") != nullptr ? " To agree, add agreed=true." : ""));
  if (arguments.json) return print_line(*answer);
  if (reply.boolean_or("repeated", false)) tell("That id has been used already, so nothing was done.");
  if (const JsonNode* text = reply.find("text")) print_line(text->text());
  for (const JsonNode& event : reply.items_of("events")) print_line(event.text_or("text", ""));
}

}  // namespace

void add_send_command(CommandLine program) {
  const auto arguments = std::make_shared<SendArguments>();
  program.command("send", "Tell a running game something that the camera cannot see")
      .required(
          "WORDS", &arguments->words,
          "A game command and its details, such as: fire unit=44th target=bearn rolls=2,5,6; or its JSON")
      .optional("--to", &arguments->endpoint, "Where the game takes commands (" + arguments->endpoint + ")")
      .optional("--wait", &arguments->wait_s, "How many seconds to wait for the reply (5)")
      .flag("--json", &arguments->json, "Print the whole reply")
      .on_run([arguments] { send(*arguments); });
}

}  // namespace vedette
