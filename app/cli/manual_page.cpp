#include "app/cli/manual_page.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

namespace bandscope::cli {
namespace {

std::string inRoff(std::string_view text) {
    std::string escaped = "\\&";  // Or a point at the start of a line would be a request.
    for (const char letter : text) {
        escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string{letter};
    }
    return escaped;
}

std::string synopsisOf(const CLI::App& command) {
    std::string words;
    for (const CLI::Option* option : command.get_options()) {
        if (option->get_positional()) {
            const std::string name = option->get_name() + (option->get_expected_max() > 1 ? "..." : "");
            words += option->get_required() ? " " + name : " [" + name + "]";
        } else if (option->get_required()) {
            words += fmt::format(" {} {}", option->get_name(), option->get_type_name());
        }
    }
    return words + " [OPTIONS]";
}

/// A command's options are those that the program as a whole does not have.
std::string optionsOf(const CLI::App& command) {
    std::string paragraphs;
    for (const CLI::Option* option : command.get_options()) {
        const CLI::App* program = command.get_parent();
        if (program == nullptr || option->get_positional() ||
            program->get_option_no_throw(option->get_name()) == nullptr) {
            const bool takesValue = !option->get_positional() && option->get_expected_max() > 0;
            paragraphs += fmt::format(
                ".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", inRoff(option->get_name(false, !option->get_positional())),
                inRoff(takesValue ? option->get_type_name() : ""), inRoff(option->get_description()));
        }
    }
    return paragraphs;
}

}  // namespace

std::string manualPageOf(const CLI::App& program) {
    std::string commands;
    for (const CLI::App* command : program.get_subcommands({})) {
        commands += fmt::format(".SS \"{}\"\n{}\n{}", inRoff(command->get_name() + synopsisOf(*command)),
                                inRoff(command->get_description()), optionsOf(*command));
    }
    return fmt::format(R"(.TH BANDSCOPE 1 "" "Bandscope {}" "User Commands"
.ad l
.SH NAME
bandscope \- maps, masks and densities from hyperspectral cubes
.SH SYNOPSIS
.B bandscope
{}
.br
.B bandscope
COMMAND ARGUMENTS... [OPTIONS]
.SH DESCRIPTION
Without a command, Bandscope opens its window.
The commands need no display.
They print results on standard output, and messages on standard error.
.SH OPTIONS
Every command takes these too, but for FILE, \-\-display, \-\-manual and \-\-version.
{}.SH COMMANDS
{}.SH EXIT STATUS
0 if all is done, 1 after a failure, and 2 for wrong usage.
.SH SEE ALSO
The whole manual begins at
.I share/doc/bandscope/README.md
below the prefix of the installation, such as
.IR /usr .
)",
                       program.version(), inRoff(synopsisOf(program).substr(1)), optionsOf(program), commands);
}

}  // namespace bandscope::cli
