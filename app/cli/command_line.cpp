#include "app/cli/command_line.h"

#include <CLI/CLI.hpp>
#include <QCoreApplication>
#include <algorithm>
#include <array>

#include "app/cli/command.h"
#include "app/cli/manual_page.h"
#include "app/cli/session.h"
#include "app/view/photo_painter.h"
#include "app/window/run_window.h"
#include "core/base/text.h"
#include "core/cpu/thread_limit.h"
#include "core/io/units.h"

namespace bandscope::cli {

void Arguments::flag(const std::string& names, bool& value, const std::string& help) {
    m_command.add_flag(names, value, help);
}

void Arguments::text(const std::string& names, std::string& value, const std::string& help, Need need) {
    m_command.add_option(names, value, help)->required(need == Need::Required);
}

void Arguments::texts(const std::string& names, std::vector<std::string>& values, const std::string& help) {
    CLI::Option* option = m_command.add_option(names, help)->expected(names.starts_with('-') ? 1 : -1);
    option->take_all()->allow_extra_args(!names.starts_with('-'))->type_name("TEXT");
    option->each([&values](const std::string& value) { values.push_back(value); });
}

void Arguments::integer(const std::string& names, int& value, int least, int most, const std::string& help) {
    m_command.add_option(names, value, help)->check(CLI::Range(least, most));
}

void Arguments::number(const std::string& names, std::optional<double>& value, const std::string& help) {
    parsed(names, "NUMBER", [&value](const std::string& text) { value = parseNumbers(text, "", 1, 1).front(); }, help);
}

void Arguments::choice(const std::string& names, const slot::Choice& choice, const std::string& help) {
    std::string keys;
    for (const Option& option : choice.options) {
        keys += fmt::format("{}{}", keys.empty() ? "" : "|", option.key);
    }
    const auto choose = [choice](const std::string& key) {
        const auto found = std::ranges::find(choice.options, key, &Option::key);
        if (found == choice.options.end()) {
            throw UsageError{fmt::format("\"{}\" is not one of the choices", key)};
        }
        choice.set(static_cast<int>(found - choice.options.begin()));
    };
    parsed(names, keys, choose, help);
}

void Arguments::parsed(const std::string& names, const std::string& form, std::function<void(const std::string&)> parse,
                       const std::string& help, Need need) {
    const auto parseOrRefuse = [=, parse = std::move(parse)](const std::string& text) {
        try {
            parse(text);
        } catch (const UsageError& error) {
            throw CLI::ValidationError{fmt::format("{} takes {}, but {}.", names, form, error.what())};
        }
    };
    m_command.add_option_function<std::string>(names, parseOrRefuse, help)
        ->type_name(form)
        ->required(need == Need::Required);
}

namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;
constexpr int kMostThreads = 65'536;
constexpr std::array<Option, 3> kDevices{{{"auto", ""}, {"cuda", ""}, {"cpu", ""}}};
constexpr std::array<Option, 3> kDisplays{{{"auto", ""}, {"interop", ""}, {"copy", ""}}};

void declareCommon(CLI::App& app, CommonOptions& options) {
    Arguments arguments{app};
    arguments.choice("--device", slot::choice(options.device.device, kDevices), "The processor that computes.");
    app.add_option_function<std::size_t>(
           "--memory", [&](std::size_t bytes) { options.device.memoryBytes = bytes; },
           "The memory budget, such as 512M or 4G. By default, most of what is free.")
        ->transform(CLI::AsSizeValue{false}.description(""))
        ->type_name("SIZE");
    app.add_option_function<int>("--threads", cpu::limitThreads, "The most CPU threads. By default, one for each core.")
        ->check(CLI::Range(1, kMostThreads).description(""));
    arguments.text("--axis", options.open.axisFile, "A text file with one position for each band.");
    const auto chooseUnit = [&](const std::string& text) {
        options.unit = parseUnit(text);
        if (!options.unit) {
            throw UsageError{fmt::format("\"{}\" is not one of these", text)};
        }
    };
    arguments.parsed("--unit", "nm|um|cm-1|raman|none", chooseUnit, "The unit of the axis, in place of the file's.");
    arguments.text("--variable", options.open.variable, "Which of the file's arrays is the cube.");
    arguments.choice("--order", slot::choice(options.open.order, arrayOrders()),
                     "What an array's dimensions mean: y rows, x columns, b bands.");
}

int execute(Command& command, const CommonOptions& options, char** argv) {
    Session session{options, argv};
    try {
        session.withFallback([&] { command.run(session); });
        return 0;
    } catch (const UsageError& error) {
        session.say(error.what());
        return kWrongUsage;
    } catch (const std::bad_alloc&) {
        session.say(aboutFile(session.subject(), "There is not enough memory."));
    } catch (const std::exception& error) {
        session.say(aboutFile(session.subject(), error.what()));
    }
    return kFailed;
}

int showWindow(const WindowOptions& options, char** argv) {
    try {
        return runWindow(1, argv, options);
    } catch (const Error& error) {
        fmt::print(stderr, "{}\n", error.what());
        return kFailed;
    }
}

}  // namespace

int run(int argc, char** argv) {
    QCoreApplication::setOrganizationName("Bandscope");
    QCoreApplication::setApplicationName("Bandscope");
    QCoreApplication::setApplicationVersion(BANDSCOPE_VERSION);
    PhotoLayer::usePainter(paintPhoto);

    CLI::App app{"Bandscope: maps, masks and densities from hyperspectral cubes.", "bandscope"};
    app.set_version_flag("--version", BANDSCOPE_VERSION);
    const CLI::Option* manual = app.add_flag("--manual")->description("Print the manual page, in roff, and exit");
    app.require_subcommand(0, 1);
    CommonOptions options;
    std::string file;
    Arguments{app}.text("FILE", file, "A cube or a project to open in the window.");
    DisplayChoice display = DisplayChoice::Auto;
    Arguments{app}.choice("--display", slot::choice(display, kDisplays), "How a GPU's maps reach the window.");
    declareCommon(app, options);

    const std::vector<CommandEntry> commands = allCommands();
    for (const CommandEntry& entry : commands) {
        CLI::App& subcommand = *app.add_subcommand(entry.name, entry.summary);
        Arguments arguments{subcommand};
        entry.command->declare(arguments);
        declareCommon(subcommand, options);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : kWrongUsage;
    }
    if (*manual) {
        fmt::print("{}", manualPageOf(app));
        return 0;
    }
    for (const CommandEntry& entry : commands) {
        if (app.got_subcommand(entry.name)) {
            return execute(*entry.command, options, argv);
        }
    }
    return showWindow({.file = toPath(file),
                       .open = options.open,
                       .unit = options.unit,
                       .device = options.device,
                       .display = display},
                      argv);
}

}  // namespace bandscope::cli
